// Reads what a linked file needs and offers.
#pragma once

#include "model/linkage.hpp"
#include "model/version.hpp"
#include "reader/file_kind.hpp"

namespace gencode {

// <file> is of <kind>, and has the base name <name>. Throws Unreadable.
Linkage read_linkage(const View &file, FileKind kind, std::string_view name);

// What the strings of a file say.
struct Mentions {
  Version release;         // of ptxas or NVRTC, from "release 12.9, V12.9.86"
  bool opens_cuda = false; // it names a CUDA library, as what loads one by hand does
};

Mentions read_mentions(const View &file);

} // namespace gencode
