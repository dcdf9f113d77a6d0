// Which files the system's loader would load for a program or library. It runs nothing.
#pragma once

#include "tree/tree.hpp"

#include <unordered_map>

namespace gencode {

struct SearchPaths {
  Words library_path; // LD_LIBRARY_PATH
  Words dll_path;     // PATH
  Words system;
  // Gives a file for a name that the loader would not find by itself, or "". Programs load their
  // own libraries by path before they need them, and launchers set the library path.
  std::function<std::string(const std::string &, const std::string &)> preloaded;
  // Whether a folder that a file names outright belongs to what is judged.
  std::function<bool(const std::string &)> admits = [](const std::string &) { return true; };
};

// Those of ld.so.conf in <tree>, and the loader's own.
Words system_library_folders(const Tree &tree);

struct Load {
  Words files;   // where they really are, in the loader's order; the start is first
  Words missing; // names
};

class Loader {
public:
  Loader(const Tree &tree, SearchPaths paths) : tree_(tree), paths_(std::move(paths)) {}

  // The file <real>, with its links read. The result lasts as long as this does.
  const Reading &read(const std::string &real);
  Load load(const std::string &start);
  // Where <name> really is, if <start> opens it by hand; "" if it is not found.
  std::string open(const std::string &start, const std::string &name);

private:
  struct Loaded {
    std::string real;
    std::string origin; // the folder in which it was found
    Words rpath;        // its own, and that of all that led to it
  };

  Loaded loaded_from(const std::string &folder, const std::string &real, const Words &inherited);
  [[nodiscard]] Words expanded(const Words &folders, const std::string &origin) const;
  std::string file_in(const std::string &folder, const std::string &name, const Linkage &user);
  std::optional<Loaded> find(const Loaded &user, const std::string &name);

  const Tree &tree_;
  SearchPaths paths_;
  std::unordered_map<std::string, std::shared_ptr<const Reading>> readings_;
  std::unordered_map<std::string, std::string> resolved_;
};

// The libraries that <file> of this machine finds by its rpath, or in the <folders> that it was
// linked from, but for the system's, NVIDIA's and PyTorch's.
Words own_libraries(const std::string &file, const Words &folders = {});

} // namespace gencode
