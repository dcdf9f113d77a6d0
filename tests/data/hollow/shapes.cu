// Guards as people write them. Only the kernels named real_* do anything before sm_90.
#include <cassert>
#include <cstdio>

#if __CUDA_ARCH__ >= 900
#define WORK(otherwise) out[threadIdx.x] = count
#else
#define WORK(otherwise) otherwise
#endif

__device__ int launches;

__global__ void short_assert(int *out, int count) { WORK(assert(false)); }

__global__ void message_and_assert(int *out, int count) {
  WORK(printf("too old\n"); assert(!"too old"));
}

__global__ void bounds_and_trap(int *out, int count) {
  if (blockIdx.x * blockDim.x + threadIdx.x >= count) {
    return;
  }
  WORK(__trap());
}

__global__ void real_greeting(int *, int) { printf("thread %d\n", threadIdx.x); }

__global__ void real_counter(int *, int) { atomicAdd(&launches, 1); }
