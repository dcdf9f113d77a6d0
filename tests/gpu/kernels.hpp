// How the kernels of a test program make themselves known to launch.cpp.
#pragma once

bool add_kernel(const char *name, const void *kernel);

// A kernel that has done its work has set *done. One with fewer parameters that only prints would
// be taken to be meant so.
#define KERNEL(name)                                                                               \
  extern "C" __global__ void name(int *done, long);                                                \
  [[maybe_unused]] static const bool name##_is_added =                                             \
      add_kernel(#name, reinterpret_cast<const void *>(name));                                     \
  extern "C" __global__ void name(int *done, long)
