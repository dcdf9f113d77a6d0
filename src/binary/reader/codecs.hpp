// Decompression, by libraries that are loaded when they are first needed.
#pragma once

#include "binary/reader/bytes.hpp"

#include <optional>

namespace gencode {

enum class Codec { none, lz4, zstd };

// The library's short name, as in libzstd.
const char *codec_name(Codec codec);

// The <size> bytes that <packed> (in memory) stands for, or nothing if the library is missing.
std::optional<View> decompress(Codec codec, const View &packed, Size size, Buffer &buffer);

// The same, decompressed as it is read, in little memory. With zstd, reading backwards starts over.
std::optional<View> stream(Codec codec, const View &packed, Size size);

// The same for LZ4. An image is one block of that, which liblz4 can only unpack as a whole.
View stream_lz4(const View &packed, Size size);

} // namespace gencode
