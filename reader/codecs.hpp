// Decompression, by libraries that are loaded when they are first needed.
#pragma once

#include "bytes.hpp"

#include <optional>

namespace reader {

enum class Codec { none, lz4, zstd };

// The library's short name, as in libzstd.
const char *codec_name(Codec codec);

// The <size> bytes that <packed> (in memory) stands for, or nothing if the library is missing.
std::optional<View> decompress(Codec codec, const View &packed, Size size, Buffer &buffer);

// The same for zstd, decompressed as it is read, in little memory. Reading backwards starts over.
std::optional<View> stream_zstd(const View &packed, Size size);

// The first bytes that the gzip file <path> stands for, or nothing if they cannot be had.
std::optional<std::string> start_of_gzip(const std::filesystem::path &path);

} // namespace reader
