// -DNAME names the kernel, so that a program can hold this file twice.
#include "kernels.hpp"

#define NAMED_KERNEL(name) KERNEL(name)
NAMED_KERNEL(NAME) { *done = 1; }
