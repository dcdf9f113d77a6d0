// What a user has named: a folder, a root file system, an archive or an image.
#pragma once

#include "files/tree.hpp"

namespace gencode {

struct Place {
  std::shared_ptr<const Tree> tree;
  std::string folder;              // in that
  std::string name;                // of that folder, as it is shown
  bool is_on_this_machine = false; // its paths are the machine's own

  // <path> of the tree, as it is shown.
  [[nodiscard]] std::string shown(const std::string &path) const;
};

// The folder <path> of this machine, which the user calls <name>.
Place machine_place(const std::string &path, const std::string &name);

// <place>, or what a process sees if it is an image or a root file system. That is for <cpu>, if
// there is a choice. Throws Unreadable.
Place seen_from_inside(Place place, const std::string &cpu, const Interest &interest);

} // namespace gencode
