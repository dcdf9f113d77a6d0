// What a user has named: a folder, a root file system, an archive or a container image.
#pragma once

#include "tree/tree.hpp"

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

// Whether an image keeps a manifest or a layer under such a <path>.
bool is_part_of_image(std::string_view path);

// The members of the archive <file>, or what the compressed <file> stands for. A member that is too
// large for memory passes through a temporary file.
Reading unpack(const View &file, const std::string &name, const Interest &interest);

// Reads the file <real> of <tree>, and opens it if it is packed and its members are <wanted>.
std::shared_ptr<const Reading> read_and_unpack(const Tree &tree, const std::string &real,
                                               const Wanted &wanted, const Interest &interest);

} // namespace gencode
