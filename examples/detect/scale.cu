// Multiplies `count` values by `factor`.
__global__ void scale(float *values, int count, float factor) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) {
    values[index] *= factor;
  }
}
