// What a program or a shared library tells the loader.
#pragma once

#include "base/text.hpp"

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

} // namespace gencode
