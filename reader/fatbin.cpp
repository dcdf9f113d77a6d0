#include "fatbin.hpp"

#include "limits.hpp"

namespace reader {
namespace {

constexpr Size fatbin_header_size = 16;
constexpr Size entry_header_size = 64;
constexpr Size flag_lz4 = 0x2000;
constexpr Size flag_zstd = 0x8000;
constexpr Size flag_obfuscated = 0x10000;
constexpr Size flag_suffix_a = 0x100000;
constexpr Size flag_suffix_f = 0x200000;

void name_image(Image &image, const View &header) {
  const Size flags = header.u64(40);
  const Size arch = header.u32(28);
  if (arch < 10 || arch > 9999) {
    damaged("an image names no architecture");
  }
  image.name = std::to_string(arch);
  if ((flags & (flag_suffix_a | flag_suffix_f)) != 0) {
    image.name += (flags & flag_suffix_a) != 0 ? 'a' : 'f';
  }
  switch (header.u16(0)) {
  case 1:
    image.kind = ImageKind::ptx;
    image.name +=
        "-virtual@" + std::to_string(header.u16(26)) + '.' + std::to_string(header.u16(24));
    break;
  case 2:
    image.kind = ImageKind::sass;
    image.name += "-real";
    break;
  case 8:
    image.kind = ImageKind::lto;
    image.name += "-lto";
    break;
  default:
    image.name += "-unknown";
  }
}

Image read_entry(const View &entries) {
  const std::string bytes = entries.sub(0, entry_header_size).string();
  const View header(bytes);
  const Size header_size = header.u32(4);
  if (header_size < entry_header_size) {
    damaged("the header of an image is too small");
  }
  Image image;
  name_image(image, header);
  image.payload = entries.sub(header_size, header.u64(8));
  image.size = image.payload.size();
  image.stored_size = header_size + image.size;
  const Size flags = header.u64(40);
  image.is_obfuscated = (flags & flag_obfuscated) != 0;
  if ((flags & (flag_lz4 | flag_zstd)) != 0 && !image.is_obfuscated) {
    image.codec = (flags & flag_lz4) != 0 ? Codec::lz4 : Codec::zstd;
    image.payload = image.payload.sub(0, header.u32(16));
    image.size = header.u64(56);
  }
  return image;
}

// Reads the fatbin at <offset>, and moves that to its end.
Fatbin read_fatbin(const View &bytes, Size &offset) {
  const View entries = bytes.sub(offset + fatbin_header_size, bytes.u64(offset + 8));
  Fatbin fatbin{offset, {}};
  for (Size at = 0; at < entries.size(); at += fatbin.images.back().stored_size) {
    if (fatbin.images.size() == limits::images_in_unit) {
      throw Unreadable("is past a cap: a fatbin has more than 1,024 images");
    }
    fatbin.images.push_back(read_entry(entries.from(at)));
  }
  offset += fatbin_header_size + entries.size();
  return fatbin;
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

std::vector<Fatbin> search_fatbins(const View &bytes) {
  std::vector<Fatbin> fatbins;
  Size at = 0;
  while ((at = bytes.find(fatbin_magic, at, 1)) < bytes.size()) {
    try {
      fatbins.push_back(read_fatbin(bytes, at));
    } catch (const Unreadable &) {
      // The magic number by itself, as in code that reads fatbins.
      at += fatbin_magic.size();
    }
  }
  return fatbins;
}

} // namespace reader
