// What both modules do around their kernel.
#pragma once
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/python.h>

using Kernel = void (*)(float *, float, long);

// Multiplies <values> by <factor>, in place.
inline void launch(Kernel kernel, const at::Tensor &values, float factor) {
  TORCH_CHECK(values.is_cuda() && values.is_contiguous(), "needs a contiguous CUDA tensor");
  const c10::cuda::CUDAGuard guard(values.device());
  const int threads = 128;
  const long blocks = values.numel() / threads + 1;
  kernel<<<blocks, threads, 0, c10::cuda::getCurrentCUDAStream()>>>(values.data_ptr<float>(),
                                                                    factor, values.numel());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}
