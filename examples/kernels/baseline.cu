// For every GPU: one thread for each row.
#include "tile.hpp"

#include <cuda_fp8.h>

namespace tile {

__device__ static float widen(std::uint8_t bits) {
  __nv_fp8_e4m3 value;
  value.__x = bits;
  return static_cast<float>(value);
}

__global__ void baseline(Operands *operands) {
  for (int column = 0; column < columns; ++column) {
    float sum = 0;
    for (int k = 0; k < depth; ++k) {
      sum += widen(operands->a[threadIdx.x][k]) * widen(operands->b[column][k]);
    }
    operands->d[threadIdx.x][column] = sum;
  }
}

void launch_baseline(Operands *operands) { baseline<<<1, rows>>>(operands); }

} // namespace tile
