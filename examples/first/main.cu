__global__ void greet() {}

int main() {
  greet<<<1, 1>>>();
  return cudaGetLastError() == cudaSuccess ? cudaDeviceSynchronize() : 1;
}
