// Takes the place of cuda_runtime.h, which nvcc reads three times and more for each source. The
// tests' kernels need none of its maths, atomics or C++ wrappers, and compile in a third of the
// time without them. A test that does need them calls use_whole_headers.
#define __CUDA_RUNTIME_H__
#define __DEVICE_ATOMIC_FUNCTIONS_H__
#define __DEVICE_DOUBLE_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_HPP__
#define __MATH_FUNCTIONS_H__
#define __SM_100_RT_H__
#define __SM_20_ATOMIC_FUNCTIONS_H__
#define __SM_20_INTRINSICS_H__
#define __SM_30_INTRINSICS_H__
#define __SM_32_ATOMIC_FUNCTIONS_H__
#define __SM_32_INTRINSICS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__
#define __SM_61_INTRINSICS_H__
#define __SM_70_RT_H__
#define __SM_80_RT_H__
#define __SM_90_RT_H__
#define __SURFACE_INDIRECT_FUNCTIONS_H__
#define __TEXTURE_INDIRECT_FUNCTIONS_H__

#ifdef __CUDACC__
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_config.h>

#include <cuda_runtime_api.h>

#include <crt/common_functions.h>
#include <crt/device_functions.h>
#include <device_launch_parameters.h>
#endif
