// Builds for every GPU.
#include "scale.cuh"

__global__ void scale(float *values, float factor, long count) {
  const long index = blockIdx.x * static_cast<long>(blockDim.x) + threadIdx.x;
  if (index < count) {
    values[index] *= factor;
  }
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) {
  module.def("scale",
             [](const at::Tensor &values, float factor) { launch(scale, values, factor); });
}
