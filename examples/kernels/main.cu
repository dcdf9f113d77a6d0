// tile_demo              runs the best kernel on this machine's GPU, and checks its result
// tile_demo <x> <y>      names the kernel that a GPU of capability x.y would get
#include "tile.hpp"
#include "tile_gpus.hpp"

#include <cstdio>
#include <cstdlib>

namespace {

void require(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

// Small whole numbers, so that every kernel's result is exact.
int input(int row, int k) { return (row * 7 + k * k * 3 + row / 5) % 4; }

int count_errors(const tile::Operands &operands) {
  int errors = 0;
  for (int row = 0; row < tile::rows; ++row) {
    for (int column = 0; column < tile::columns; ++column) {
      int sum = 0;
      for (int k = 0; k < tile::depth; ++k) {
        sum += input(row, k) * input(column, k);
      }
      errors += operands.d[row][column] != static_cast<float>(sum);
    }
  }
  return errors;
}

} // namespace

int main(int argc, char **argv) {
  if (argc == 3) {
    std::puts(tile::choose(std::atoi(argv[1]), std::atoi(argv[2])).name);
    return 0;
  }
  cudaDeviceProp gpu{};
  require(cudaGetDeviceProperties(&gpu, 0));
  const tile::Kernel kernel = tile::choose(gpu.major, gpu.minor);
  if (kernel.launch == nullptr) {
    std::fprintf(stderr, "%s: %s\n", gpu.name, gencode::why_not(gpu.major, gpu.minor).c_str());
    return 1;
  }
  tile::Operands *operands = nullptr;
  require(cudaMallocManaged(&operands, sizeof *operands));
  constexpr std::uint8_t e4m3[] = {0x00, 0x38, 0x40, 0x44};
  for (int row = 0; row < tile::rows; ++row) {
    for (int k = 0; k < tile::depth; ++k) {
      operands->a[row][k] = e4m3[input(row, k)];
      operands->b[row % tile::columns][k] = e4m3[input(row % tile::columns, k)];
    }
  }
  kernel.launch(operands);
  require(cudaGetLastError());
  require(cudaDeviceSynchronize());
  const int errors = count_errors(*operands);
  std::printf("%s on %s: %d wrong values\n", kernel.name, gpu.name, errors);
  return errors == 0 ? 0 : 1;
}
