// The files that hold fatbins: what ELF and PE files have in common, and static libraries.
#pragma once

#include "binary/reader/bytes.hpp"

#include <vector>

namespace gencode {

// A section that has bytes in the file.
struct Section {
  std::string name;
  View bytes;
  Size address = 0;
  bool is_data = false; // loaded, and not code
};

// The record by which host code hands a fatbin to the CUDA runtime.
struct Wrapper {
  bool is_device_link = false;
  Size address = 0; // of the fatbin; 0 if that is not known, as in an object file
};

struct HostFile {
  std::string machine; // x86-64, aarch64 or other
  std::vector<Section> sections;
  std::vector<Wrapper> wrappers;
};

constexpr Size wrapper_magic = 0x466243B1;
constexpr Size wrapper_of_device_link = 2;
constexpr Size wrapper_size = 24;
constexpr Size wrapper_pointer = 8;

// Whether a file that starts with <head> is a Windows program or DLL, or an object file.
bool is_pe_image(const View &head);
bool is_coff_object(const View &head);

HostFile read_pe(const View &file);

struct Member {
  std::string name;
  View bytes;
  bool is_outside = false; // in a thin archive: the name is a path, and there are no bytes
};

// <file> is an ar archive of the GNU, BSD or Windows kind, or a thin one.
std::vector<Member> read_static_library(const View &file);

} // namespace gencode
