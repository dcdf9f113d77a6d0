// Asks the GPU which of this program's images it runs.
#include <cstdio>

// CMake writes this header. examples/makefile builds without it.
#if __has_include("basic_gpus.hpp")
#include "basic_gpus.hpp"

void explain_failure() {
  cudaDeviceProp gpu{};
  int driver = 0;
  if (cudaGetDeviceProperties(&gpu, 0) == cudaSuccess &&
      cudaDriverGetVersion(&driver) == cudaSuccess) {
    std::fprintf(stderr, "%s\n", gencode::why_not(gpu.major, gpu.minor, driver).c_str());
  }
}
#else
void explain_failure() {}
#endif

__global__ void report_arch(int *arch) {
#ifdef __CUDA_ARCH__
  *arch = __CUDA_ARCH__ / 10;
#endif
}

int main() {
  int *arch = nullptr;
  cudaError_t status = cudaMallocManaged(&arch, sizeof *arch);
  if (status == cudaSuccess) {
    report_arch<<<1, 1>>>(arch);
    status = cudaGetLastError();
  }
  if (status == cudaSuccess) {
    status = cudaDeviceSynchronize();
  }
  if (status != cudaSuccess) {
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    explain_failure();
    return 1;
  }
  std::printf("running code built for compute_%d\n", *arch);
  return 0;
}
