// An image: the code of one unit for one architecture.
#pragma once

#include "binary/version.hpp"

#include <set>

namespace gencode {

// Both are in the order in which images are listed.
enum class Suffix { none, family, exact };
enum class ImageKind { lto, sass, unknown, ptx, tile };

struct Image {
  int arch = 0; // 121 for sm_121
  Suffix suffix = Suffix::none;
  ImageKind kind = ImageKind::unknown;
  Version isa;          // of PTX
  bool is_zstd = false; // which older drivers cannot unpack

  // From 90a-real, 80-virtual or 90-lto, as plans have them, or from full_name().
  static Image parse(std::string_view text);
  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::string full_name() const;
  // 90a
  [[nodiscard]] std::string arch_name() const;
  // As a plan would name it: without what depends on the toolkit.
  [[nodiscard]] Image as_planned() const { return {arch, suffix, kind, {}, false}; }
  [[nodiscard]] bool is_runnable() const {
    return kind == ImageKind::sass || kind == ImageKind::ptx;
  }

  bool operator==(const Image &other) const { return !(*this < other) && !(other < *this); }
  bool operator<(const Image &other) const {
    return std::tie(arch, suffix, kind, isa, is_zstd) <
           std::tie(other.arch, other.suffix, other.kind, other.isa, other.is_zstd);
  }
};

using Images = std::set<Image>;

// From names with spaces between them.
Images parse_images(std::string_view text);
Images as_planned(const Images &images);
Words names_of(const Images &images);
Images images_of_kind(const Images &images, ImageKind kind);
Images without(const Images &images, const Images &others);

inline int major_of(int arch) { return arch / 10; }
// 12.1 for 121.
std::string dotted(int arch);

} // namespace gencode
