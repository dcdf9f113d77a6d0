// Builds only for sm_90a.
#include "scale.cuh"

__global__ void scale_sm90(float *values, float factor, long count) {
  asm volatile("wgmma.fence.sync.aligned;");
  const long index = blockIdx.x * static_cast<long>(blockDim.x) + threadIdx.x;
  if (index < count) {
    values[index] *= factor;
  }
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
  module.def("scale",
             [](const at::Tensor &values, float factor) { launch(scale_sm90, values, factor); });
}
