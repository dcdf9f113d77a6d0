// One tile of an FP8 matrix product: D = A times the transpose of B.
#pragma once

#include <cstdint>

namespace tile {

constexpr int rows = 128;
constexpr int columns = 16;
constexpr int depth = 32;

// In GPU memory. The inputs are E4M3.
struct Operands {
  alignas(16) std::uint8_t a[rows][depth];
  alignas(16) std::uint8_t b[columns][depth];
  float d[rows][columns];
};

struct Kernel {
  const char *name;
  void (*launch)(Operands *);
};

// The best kernel in this build for a GPU; `launch` is null if there is none.
Kernel choose(int major, int minor);

void launch_baseline(Operands *operands);
void launch_hopper(Operands *operands);
void launch_tmem(Operands *operands);
void launch_scaled(Operands *operands);

} // namespace tile
