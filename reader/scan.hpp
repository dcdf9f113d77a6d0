// Finds the units of a file by their headers. A unit is one fatbin: the device code of one source
// file or of one device link.
#pragma once

#include "fatbin.hpp"

#include <list>

namespace reader {

enum class FileKind { other, packed, elf, pe, archive, fatbin, ptx, bitcode };

enum class Role {
  plain,
  embedded,    // in a data section; the program may choose among these itself
  relocatable, // for a device link
  link,        // the result of one
};

struct Unit {
  Role role = Role::plain;
  std::string member; // of an archive
  std::vector<Image> images;
};

struct Scan {
  FileKind kind = FileKind::other;
  bool is_object = false; // a host object file
  std::string machine;
  std::vector<Unit> units;
  std::vector<std::string> hidden; // members with CUDA code that only a linker can see
  std::list<std::string> texts;    // what images of bare PTX point into
};

// <file> is at <path>, from which a thin archive's members are found.
Scan scan(const View &file, const std::filesystem::path &path);

} // namespace reader
