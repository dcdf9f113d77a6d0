// What the place and the name of a file say about it.
#pragma once

#include "files/walk.hpp"

namespace gencode {

// Whether <folder> is the root of a venv or a conda environment, or holds installed packages.
bool is_environment(const fs::path &folder);

// Whether <file> lies where installers put things, and so was built by someone else.
bool is_installed(const fs::path &file);

// Whether <file> is named as a shared library or as bare GPU code is, or is a program. Looking only
// at those saves opening most files of a large tree.
bool looks_loadable(const fs::path &file);

// The same, with what a linker takes.
bool looks_binary(const fs::path &file, const FileTimes &times);

} // namespace gencode
