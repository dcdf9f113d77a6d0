// The fatbin container, which NVIDIA does not document. docs/development.md has its layout.
#pragma once

#include "binary/image.hpp"
#include "binary/reader/codecs.hpp"

#include <vector>

namespace gencode {

// An image as a file stores it.
struct Entry {
  Image image;
  View payload;
  Codec codec = Codec::none;
  Size size = 0;        // decompressed
  Size stored_size = 0; // with its header
  bool is_obfuscated = false;
};

struct Fatbin {
  Size offset = 0;
  std::vector<Entry> entries;
};

constexpr std::string_view fatbin_magic("\x50\xED\x55\xBA\x01\x00\x10\x00", 8);

// The fatbins of <bytes>, which hold nothing else but zeros.
std::vector<Fatbin> read_fatbins(const View &bytes);

// Reads the fatbin at <offset>, and moves that to its end. Its entries must fill it exactly.
Fatbin read_fatbin(const View &bytes, Size &offset);

} // namespace gencode
