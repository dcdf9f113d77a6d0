// Reads what a linked file needs and offers.
#pragma once

#include "binary/reader/file_kind.hpp"
#include "binary/version.hpp"

namespace gencode {

struct Linkage {
  std::string machine; // x86-64, aarch64 or other; empty if the file is not a linked one
  bool is_windows = false;
  bool is_program = false;
  std::string soname;
  Words needed;
  Words rpath;
  Words runpath;
  // Torch's symbols change with each release. Those of other libraries are not read.
  Words torch_imports;
  std::vector<Size> torch_exports; // hashed, and sorted
  // What it has NVRTC make.
  bool takes_ptx = false;
  bool takes_machine_code = false;
};

inline Size symbol_hash(std::string_view name) { return std::hash<std::string_view>()(name); }

// <file> is of <kind>, and has the base name <name>. Throws Unreadable.
Linkage read_linkage(const View &file, FileKind kind, std::string_view name);

// What the strings of a file say.
struct Mentions {
  Version release;         // of ptxas or NVRTC, from "release 12.9, V12.9.86"
  bool opens_cuda = false; // it names a CUDA library, as what loads one by hand does
};

Mentions read_mentions(const View &file);

} // namespace gencode
