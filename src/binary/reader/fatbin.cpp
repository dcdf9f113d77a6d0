#include "binary/reader/fatbin.hpp"

#include "binary/reader/limits.hpp"

#include <algorithm>

namespace gencode {
namespace {

constexpr Size fatbin_header_size = 16;
constexpr Size entry_header_size = 64;
constexpr Size kind_ptx = 1;
constexpr Size kind_sass = 2;
constexpr Size kind_lto = 8;
constexpr Size kind_tile = 0x80;
constexpr Size flag_lz4 = 0x2000;
constexpr Size flag_zstd = 0x8000;
constexpr Size flag_obfuscated = 0x10000;
constexpr Size flag_suffix_a = 0x100000;
constexpr Size flag_suffix_f = 0x200000;

Image image_of(const View &header) {
  const Size flags = header.u64(40);
  const Size arch = header.u32(28);
  if (arch < 10 || arch > 9999) {
    damaged("an image names no architecture");
  }
  Image image;
  image.arch = static_cast<int>(arch);
  if ((flags & (flag_suffix_a | flag_suffix_f)) != 0) {
    image.suffix = (flags & flag_suffix_a) != 0 ? Suffix::exact : Suffix::family;
  }
  switch (header.u16(0)) {
  case kind_ptx:
    image.kind = ImageKind::ptx;
    image.isa = {static_cast<int>(header.u16(26)), static_cast<int>(header.u16(24))};
    break;
  case kind_sass:
    image.kind = ImageKind::sass;
    break;
  case kind_lto:
    image.kind = ImageKind::lto;
    break;
  case kind_tile:
    image.kind = ImageKind::tile;
    break;
  default:
    break;
  }
  return image;
}

Entry read_entry(const View &entries) {
  const std::string bytes = entries.sub(0, entry_header_size).string();
  const View header(bytes);
  const Size header_size = header.u32(4);
  if (header_size < entry_header_size) {
    damaged("the header of an image is too small");
  }
  Entry entry;
  entry.image = image_of(header);
  entry.payload = entries.sub(header_size, header.u64(8));
  entry.size = entry.payload.size();
  entry.stored_size = header_size + entry.size;
  const Size flags = header.u64(40);
  entry.is_obfuscated = (flags & flag_obfuscated) != 0;
  if ((flags & (flag_lz4 | flag_zstd)) != 0 && !entry.is_obfuscated) {
    entry.codec = (flags & flag_lz4) != 0 ? Codec::lz4 : Codec::zstd;
    entry.payload = entry.payload.sub(0, header.u32(16));
    entry.size = header.u64(56);
  }
  entry.image.is_zstd = entry.codec == Codec::zstd;
  return entry;
}

Size skip_zeros(const View &bytes, Size offset) {
  Buffer buffer;
  for (Size step = 64; offset < bytes.size(); step = std::min(step * 4, limits::mebibyte)) {
    const std::string_view chunk = bytes.from(offset).first(step).load(buffer).text();
    const Size at = chunk.find_first_not_of('\0');
    if (at != std::string_view::npos) {
      return offset + at;
    }
    offset += chunk.size();
  }
  return offset;
}

} // namespace

Fatbin read_fatbin(const View &bytes, Size &offset) {
  const View entries = bytes.sub(offset + fatbin_header_size, bytes.u64(offset + 8));
  Fatbin fatbin{offset, {}};
  for (Size at = 0; at < entries.size(); at += fatbin.entries.back().stored_size) {
    if (fatbin.entries.size() == limits::images_in_unit) {
      throw Unreadable("is past a cap: a fatbin has more than 1,024 images");
    }
    fatbin.entries.push_back(read_entry(entries.from(at)));
  }
  offset += fatbin_header_size + entries.size();
  return fatbin;
}

std::vector<Fatbin> read_fatbins(const View &bytes) {
  std::vector<Fatbin> fatbins;
  for (Size at = skip_zeros(bytes, 0); at < bytes.size(); at = skip_zeros(bytes, at)) {
    if (!bytes.has(at, fatbin_magic)) {
      damaged("where only fatbins belong, it has something else");
    }
    fatbins.push_back(read_fatbin(bytes, at));
  }
  return fatbins;
}

} // namespace gencode
