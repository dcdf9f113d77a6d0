// Binaries, written out by hand.
#pragma once

#include "binary/binary.hpp"

namespace gencode::testing {

// One kernel, which is real in each of <images>.
inline Part kernel_in(const std::string &images, Holds holds = Holds::kernels) {
  static int made = 0;
  Part part;
  part.holds = holds;
  part.images = parse_images(images);
  for (const Image &image : part.images) {
    part.places.emplace(image, KernelState::real);
  }
  part.units = 1;
  part.kernels = holds == Holds::kernels || holds == Holds::unlinked ? 1 : 0;
  part.names = {"k" + std::to_string(++made)};
  return part;
}

// <part>, whose kernel is in another <state> in one <image>.
inline Part but(Part part, const std::string &image, KernelState state, Size kernels = 1) {
  part.places[Image::parse(image)] = state;
  if (state == KernelState::missing) {
    part.places.erase(Image::parse(image));
  }
  part.kernels = kernels;
  return part;
}

inline Binary binary_of(Parts parts, Version toolkit = {}) {
  Binary binary;
  binary.parts = std::move(parts);
  binary.toolkit = toolkit;
  return binary;
}

} // namespace gencode::testing
