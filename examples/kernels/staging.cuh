// The shared-memory layout that both wgmma and tcgen05 read: unswizzled blocks of 8 rows by 16
// bytes.
#pragma once

#include "tile.hpp"

namespace tile {

constexpr int block_bytes = 128;
constexpr int row_group_bytes = 2 * block_bytes;

struct alignas(block_bytes) Staged {
  std::uint8_t a[rows * depth];
  std::uint8_t b[columns * depth];
};

__device__ inline std::uint32_t shared_address(const void *pointer) {
  return static_cast<std::uint32_t>(__cvta_generic_to_shared(pointer));
}

// Copies both inputs, with one thread for each row of A.
__device__ inline void stage(Staged &staged, const Operands &operands) {
  const int row = threadIdx.x;
  for (int k = 0; k < depth; ++k) {
    const int at = row / 8 * row_group_bytes + k / 16 * block_bytes + row % 8 * 16 + k % 16;
    staged.a[at] = operands.a[row][k];
    if (row < columns) {
      staged.b[at] = operands.b[row][k];
    }
  }
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
  __syncthreads();
}

__device__ inline std::uint64_t describe(const std::uint8_t *matrix) {
  return (shared_address(matrix) & 0x3FFFF) >> 4 | std::uint64_t{block_bytes >> 4} << 16 |
         std::uint64_t{row_group_bytes >> 4} << 32;
}

} // namespace tile
