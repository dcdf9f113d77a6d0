// Walks folders.
#pragma once

#include "base/system.hpp"

#include <functional>
#include <set>

namespace gencode {

struct FileTimes {
  Size written = 0; // which an unpacker may set back
  Size changed = 0; // which it cannot
  bool is_executable = false;
};

// All zero if there is no such file.
FileTimes times_of(const fs::path &path);

// Visits each file under a folder once, in the order of their names.
class Walk {
public:
  bool follows_links = false;
  std::function<bool(const fs::path &)> enters = [](const fs::path &) { return true; };
  // Gets a file's path as it was reached, and where it really is.
  std::function<void(const fs::path &, const fs::path &)> on_file;
  // Gets what could not be looked into, and why, as the rest of a sentence.
  std::function<void(const fs::path &, const std::string &)> on_problem = [](auto &, auto &) {};
  std::function<void(const fs::path &)> on_broken_link = [](auto &) {};

  // Leaves out what an earlier call has visited.
  void visit(const fs::path &root);

private:
  struct Place {
    fs::path path;
    fs::path real;
    bool is_folder = false;
  };

  void add_entries(const Place &folder, std::vector<Place> &pending) const;

  std::set<fs::path::string_type> seen_;
};

} // namespace gencode
