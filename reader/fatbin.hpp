// The fatbin container, which NVIDIA does not document. docs/development.md has its layout.
#pragma once

#include "bytes.hpp"
#include "codecs.hpp"

#include <vector>

namespace reader {

enum class ImageKind { sass, ptx, lto, unknown };

struct Image {
  ImageKind kind = ImageKind::unknown;
  std::string name; // 90a-real, 80-virtual@<PTX ISA>, 90-lto or 90-unknown
  View payload;
  Codec codec = Codec::none;
  Size size = 0;        // decompressed
  Size stored_size = 0; // with its header
  bool is_obfuscated = false;
};

struct Fatbin {
  Size offset = 0;
  std::vector<Image> images;
};

constexpr std::string_view fatbin_magic("\x50\xED\x55\xBA\x01\x00\x10\x00", 8);

// The fatbins of <bytes>, which hold nothing else but zeros.
std::vector<Fatbin> read_fatbins(const View &bytes);

// The fatbins among other data. Only one whose entries fill it exactly counts.
std::vector<Fatbin> search_fatbins(const View &bytes);

} // namespace reader
