__global__ void threshold_kernel(unsigned char *pixels, unsigned char level) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  pixels[index] = pixels[index] >= level ? 255 : 0;
}

// Turns an image in GPU memory into black and white.
void threshold(unsigned char *pixels, int width, int height, unsigned char level) {
  if (width > 0 && height > 0) {
    threshold_kernel<<<height, width>>>(pixels, level);
  }
}
