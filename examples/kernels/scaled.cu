// For RTX 50 and DGX Spark: block-scaled mma, one warp for each 16 by 8 piece.
#include "tile.hpp"

namespace tile {

__device__ static std::uint32_t four(const std::uint8_t *bytes) {
  return *reinterpret_cast<const std::uint32_t *>(bytes);
}

__global__ void scaled(Operands *operands) {
  constexpr std::uint32_t unit_scale = 127; // 2 to the power 0, as UE8M0
  const int row = blockIdx.x * 16 + threadIdx.x / 4;
  const int k = threadIdx.x % 4 * 4;
  const std::uint8_t *upper = operands->a[row] + k;
  const std::uint8_t *lower = operands->a[row + 8] + k;
  const std::uint8_t *right = operands->b[blockIdx.y * 8 + threadIdx.x / 4] + k;
  float d[4] = {};
  asm volatile("mma.sync.aligned.m16n8k32.row.col.kind::mxf8f6f4.block_scale.scale_vec::1X"
               ".f32.e4m3.e4m3.f32.ue8m0 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
               "{%0, %1, %2, %3}, %10, {0, 0}, %10, {0, 0};"
               : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
               : "r"(four(upper)), "r"(four(lower)), "r"(four(upper + 16)), "r"(four(lower + 16)),
                 "r"(four(right)), "r"(four(right + 16)), "r"(unit_scale));
  for (int i = 0; i < 4; ++i) {
    operands->d[row + i / 2 * 8][blockIdx.y * 8 + threadIdx.x % 4 * 2 + i % 2] = d[i];
  }
}

void launch_scaled(Operands *operands) { scaled<<<dim3(rows / 16, columns / 8), 32>>>(operands); }

} // namespace tile
