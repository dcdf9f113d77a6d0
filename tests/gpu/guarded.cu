// On the arch HERE, one kernel is left out and three are hollow.
#include "kernels.hpp"

#include <cstdio>

KERNEL(whole) { *done = 1; }

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == HERE * 10
KERNEL(empty) {}
KERNEL(traps) { __trap(); }
KERNEL(prints) { printf("This kernel was not built for this GPU.\n"); }
#else
KERNEL(empty) { *done = 1; }
KERNEL(traps) { *done = 1; }
KERNEL(prints) { *done = 1; }
KERNEL(left_out) { *done = 1; }
#endif
