// For B200, B300 and Thor: one tcgen05 product, whose result lands in tensor memory.
#include "staging.cuh"

namespace tile {

__global__ void tmem(Operands *operands) {
  __shared__ Staged staged;
  __shared__ std::uint32_t result;
  __shared__ std::uint64_t finished;
  const std::uint32_t barrier = shared_address(&finished);
  const int warp = threadIdx.x / 32;
  if (warp == 0) {
    asm volatile("tcgen05.alloc.cta_group::1.sync.aligned.shared::cta.b32 [%0], 32;" ::"r"(
                     shared_address(&result))
                 : "memory");
    asm volatile("tcgen05.relinquish_alloc_permit.cta_group::1.sync.aligned;");
  }
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(barrier) : "memory");
  }
  asm volatile("tcgen05.fence::before_thread_sync;");
  stage(staged, *operands);
  asm volatile("tcgen05.fence::after_thread_sync;");

  if (threadIdx.x == 0) {
    constexpr std::uint64_t version = std::uint64_t{1} << 46;
    // An FP32 result, E4M3 inputs, and the shape.
    constexpr std::uint32_t shape = 1 << 4 | columns / 8 << 17 | rows / 16 << 24;
    asm volatile("{\n"
                 ".reg .pred accumulate;\n"
                 "setp.ne.b32 accumulate, 0, 0;\n"
                 "tcgen05.mma.cta_group::1.kind::f8f6f4 [%0], %1, %2, %3, accumulate;\n"
                 "tcgen05.commit.cta_group::1.mbarrier::arrive::one.shared::cluster.b64 [%4];\n"
                 "}" ::"r"(result),
                 "l"(describe(staged.a) | version), "l"(describe(staged.b) | version), "r"(shape),
                 "r"(barrier)
                 : "memory");
  }
  for (std::uint32_t done = 0; done == 0;) {
    asm volatile("{\n"
                 ".reg .pred ready;\n"
                 "mbarrier.try_wait.parity.shared::cta.b64 ready, [%1], 0;\n"
                 "selp.b32 %0, 1, 0, ready;\n"
                 "}"
                 : "=r"(done)
                 : "r"(barrier)
                 : "memory");
  }
  __syncwarp();
  asm volatile("tcgen05.fence::after_thread_sync;");

  for (int column = 0; column < columns; ++column) {
    std::uint32_t bits = 0;
    asm volatile("tcgen05.ld.sync.aligned.32x32b.x1.b32 {%0}, [%1];\n"
                 "tcgen05.wait::ld.sync.aligned;"
                 : "=r"(bits)
                 : "r"(result + (warp * 32 << 16) + column)
                 : "memory");
    operands->d[threadIdx.x][column] = __uint_as_float(bits);
  }
  __syncthreads();
  if (warp == 0) {
    asm volatile("tcgen05.dealloc.cta_group::1.sync.aligned.b32 %0, 32;" ::"r"(result));
  }
}

void launch_tmem(Operands *operands) { tmem<<<1, rows>>>(operands); }

} // namespace tile
