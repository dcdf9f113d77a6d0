// For Hopper: one warpgroup does the tile in two wgmma of 64 rows.
#include "staging.cuh"

namespace tile {

__global__ void hopper(Operands *operands) {
  __shared__ Staged staged;
  stage(staged, *operands);
  const int lane = threadIdx.x % 32;
  for (int top = 0; top < rows; top += 64) {
    float d[8] = {};
    asm volatile("{\n"
                 "wgmma.fence.sync.aligned;\n"
                 "wgmma.mma_async.sync.aligned.m64n16k32.f32.e4m3.e4m3 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7}, %8, %9, 1, 1, 1;\n"
                 "wgmma.commit_group.sync.aligned;\n"
                 "wgmma.wait_group.sync.aligned 0;\n"
                 "}"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]),
                   "+f"(d[6]), "+f"(d[7])
                 : "l"(describe(staged.a + top * depth)), "l"(describe(staged.b))
                 : "memory");
    const int row = top + threadIdx.x / 32 * 16 + lane / 4;
    for (int i = 0; i < 8; ++i) {
      operands->d[row + i / 2 % 2 * 8][i / 4 * 8 + lane % 4 * 2 + i % 2] = d[i];
    }
  }
}

void launch_hopper(Operands *operands) { hopper<<<1, rows>>>(operands); }

} // namespace tile
