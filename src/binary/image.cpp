#include "binary/image.hpp"

namespace gencode {
namespace {

constexpr const char *suffix_names[] = {"", "f", "a"};
constexpr const char *kind_names[] = {"-lto", "-real", "-unknown", "-virtual", "-tile"};

} // namespace

Image Image::parse(std::string_view text) {
  Image image;
  image.arch = static_cast<int>(leading_number(text));
  if (contains_any(text, {"a-", "f-"})) {
    image.suffix = contains(text, "a-") ? Suffix::exact : Suffix::family;
  }
  for (const ImageKind kind : {ImageKind::lto, ImageKind::sass, ImageKind::ptx, ImageKind::tile}) {
    if (contains(text, kind_names[static_cast<int>(kind)])) {
      image.kind = kind;
    }
  }
  if (contains(text, "@")) {
    image.isa = Version::parse(text.substr(text.find('@') + 1));
  }
  image.is_zstd = ends_with(text, "+zstd");
  return image;
}

std::string Image::arch_name() const {
  return std::to_string(arch) + suffix_names[static_cast<int>(suffix)];
}

std::string Image::name() const { return arch_name() + kind_names[static_cast<int>(kind)]; }

std::string Image::full_name() const {
  return name() + (isa.is_known() ? '@' + isa.str() : "") + (is_zstd ? "+zstd" : "");
}

Images parse_images(std::string_view text) {
  Images images;
  for (const std::string &word : split(text, " ")) {
    images.insert(Image::parse(word));
  }
  return images;
}

Images as_planned(const Images &images) {
  Images planned;
  for (const Image &image : images) {
    planned.insert(image.as_planned());
  }
  return planned;
}

Words names_of(const Images &images) {
  Words names;
  for (const Image &image : as_planned(images)) {
    names.push_back(image.name());
  }
  return names;
}

Images images_of_kind(const Images &images, ImageKind kind) {
  return those_in(images, [kind](const Image &image) { return image.kind == kind; });
}

Images without(const Images &images, const Images &others) {
  return those_in(images, [&](const Image &image) { return others.count(image) == 0; });
}

std::string dotted(int arch) {
  return std::to_string(major_of(arch)) + '.' + std::to_string(arch % 10);
}

} // namespace gencode
