#include <cstdio>

void threshold(unsigned char *pixels, int width, int height, unsigned char level);

int main() {
  threshold(nullptr, 0, 0, 128);
#ifdef __aarch64__
  std::puts("built for AArch64");
#else
  std::puts("built for another CPU");
#endif
  return 0;
}
