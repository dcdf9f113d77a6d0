// The caps on what an input may ask for. docs/reference.md states them.
#pragma once

#include "binary/reader/bytes.hpp"

namespace gencode::limits {

constexpr Size mebibyte = Size{1} << 20;

// One image, decompressed.
constexpr Size image = 1024 * mebibyte;
// All the images of a file, decompressed: this many times what they take in it, and a little more.
constexpr Size expansion = 256;
constexpr Size expansion_allowance = 256 * mebibyte;
constexpr Size images_in_unit = 1024;
// Archives within archives.
constexpr int nesting = 4;
// An archive, unpacked: this many times its size, and a little more.
constexpr Size unpacking = 200;
constexpr Size unpacking_allowance = 1024 * mebibyte;
// A larger member of an archive is read from a temporary file.
constexpr Size member_in_memory = 64 * mebibyte;
constexpr Size members = 1000000;
constexpr Size layers = 500;
constexpr int links_in_path = 40;
constexpr Size folders_in_path = 256;
constexpr Size needed_libraries = 1024;
constexpr Size imported_symbols = 100000;
// A larger manifest, or record of a package, is not read.
constexpr Size text = 64 * mebibyte;
// The images of a file are all opened, whichever GPUs are asked about, if they unpack to no more.
constexpr Size read_in_full = 4 * mebibyte;
// An image up to this size may be nvcc's empty link image, and is opened even by a quick read.
constexpr Size tiny_image = 8192;

} // namespace gencode::limits
