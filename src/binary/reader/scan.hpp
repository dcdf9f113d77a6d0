// Finds the units of a file by their headers.
#pragma once

#include "binary/binary.hpp"
#include "binary/reader/fatbin.hpp"
#include "binary/reader/file_kind.hpp"

#include <list>

namespace gencode {

enum class Role {
  plain,
  embedded,    // in a data section; the program may choose among these itself
  relocatable, // for a device link
  link,        // the result of one
};

struct Unit {
  Role role = Role::plain;
  std::string member; // of a static library
  std::vector<Entry> entries;
  bool is_collection = false; // of bare cubins, whose kernels need not be the same

  [[nodiscard]] Images images() const;
};

struct Scan {
  BinaryKind kind = BinaryKind::image;
  std::string machine;
  std::vector<Unit> units;
  Words hidden;                 // members with CUDA code that only a linker can see
  std::list<std::string> texts; // what images of PTX text point into
};

// The members of a thin static library are found from <folder>.
Scan scan(const View &file, FileKind kind, const fs::path &folder, bool trusts_sections);

} // namespace gencode
