// What the place, the name and the times of a file say about it.
#pragma once
#include "base/system.hpp"

namespace gencode {

struct FileTimes {
  Size written = 0; // which an unpacker may set back
  Size changed = 0; // which it cannot
  bool is_executable = false;
};

// All zero if there is no such file.
FileTimes times_of(const fs::path &path);

// Whether <folder> is the root of a venv or a conda environment, or holds installed packages.
bool is_environment(const fs::path &folder);

// Whether <file> lies where installers put things, and so was built by someone else.
bool is_installed(const fs::path &file);

// Whether <path> is named as a shared library, a Windows program or bare GPU code is.
bool has_loadable_name(std::string_view path);

// Whether a program may have such a name. Looking only at those saves opening most files.
bool may_be_program(std::string_view path);

// Whether <file> is one of those, or what a linker takes.
bool looks_binary(const fs::path &file, const FileTimes &times);

} // namespace gencode
