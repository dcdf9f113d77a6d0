// <program> <kernel>   launches it on the first GPU, and ends with a line on what happened
// <program>            prints what the CUDA runtime knows of that GPU, in the words of gencode
// detect
#include "kernels.hpp"

#include <cstdio>
#include <cuda_runtime_api.h>
#include <map>
#include <string>

namespace {

std::map<std::string, const void *> &kernels() {
  static std::map<std::string, const void *> all;
  return all;
}

int attribute(cudaDeviceAttr which) {
  int value = -1;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}

void describe() {
  int driver = 0;
  cudaDriverGetVersion(&driver);
  std::printf("driver_version %d.%d\n", driver / 1000, driver % 1000 / 10);
  // A runtime of a newer major than the driver knows nothing else.
  if (attribute(cudaDevAttrComputeCapabilityMajor) < 0) {
    return;
  }
  std::printf("capability %d.%d\n", attribute(cudaDevAttrComputeCapabilityMajor),
              attribute(cudaDevAttrComputeCapabilityMinor));
  for (const auto &[name, which] : std::map<std::string, cudaDeviceAttr>{
           {"multiprocessors", cudaDevAttrMultiProcessorCount},
           {"threads_per_block", cudaDevAttrMaxThreadsPerBlock},
           {"warp_size", cudaDevAttrWarpSize},
           {"registers_per_block", cudaDevAttrMaxRegistersPerBlock},
           {"shared_memory_per_block", cudaDevAttrMaxSharedMemoryPerBlock},
           {"shared_memory_per_block_optin", cudaDevAttrMaxSharedMemoryPerBlockOptin},
           {"l2_bytes", cudaDevAttrL2CacheSize}}) {
    std::printf("%s %d\n", name.c_str(), attribute(which));
  }
}

// The errors by which the runtime says that it has no code to launch.
bool is_refusal(cudaError_t error) {
  return error == cudaErrorNoKernelImageForDevice || error == cudaErrorInvalidDeviceFunction ||
         error == cudaErrorSymbolNotFound || error == cudaErrorUnsupportedPtxVersion ||
         error == cudaErrorInvalidKernelImage || error == cudaErrorInvalidPtx ||
         error == cudaErrorInsufficientDriver;
}

std::string launch(const void *kernel) {
  const auto with_code = [](const char *word, cudaError_t error) {
    return word + (" (" + std::to_string(error) + ')');
  };
  void *on_gpu = nullptr;
  int done = 0;
  long unused = 0;
  void *arguments[] = {&on_gpu, &unused};
  cudaError_t error = cudaMalloc(&on_gpu, sizeof done);
  if (error == cudaSuccess) {
    error = cudaMemcpy(on_gpu, &done, sizeof done, cudaMemcpyHostToDevice);
  }
  if (error == cudaSuccess) {
    error = cudaLaunchKernel(kernel, dim3(1), dim3(1), arguments, 0, nullptr);
  }
  if (error != cudaSuccess) {
    return with_code(is_refusal(error) ? "refused" : "failed", error);
  }
  error = cudaMemcpy(&done, on_gpu, sizeof done, cudaMemcpyDeviceToHost);
  if (error != cudaSuccess) {
    return with_code("trapped", error);
  }
  cudaDeviceSynchronize();
  return done == 1 ? "ran" : "idled";
}

} // namespace

bool add_kernel(const char *name, const void *kernel) {
  return kernels().emplace(name, kernel).second;
}

int main(int count, char **words) {
  if (count < 2) {
    describe();
  } else {
    std::printf("%s\n", launch(kernels().at(words[1])).c_str());
  }
}
