// Compiles only if the probe's idea of the driver API is that of the toolkit's cuda.h.
#include "../../src/doctor/detect/driver_api.hpp"

#include <cuda.h>

#include <type_traits>

static_assert(driver::success == CUDA_SUCCESS);
static_assert(driver::stub_library == CUDA_ERROR_STUB_LIBRARY);
static_assert(driver::no_device == CUDA_ERROR_NO_DEVICE);
static_assert(driver::system_driver_mismatch == CUDA_ERROR_SYSTEM_DRIVER_MISMATCH);
static_assert(driver::compat_not_supported_on_device == CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE);

static_assert(driver::threads_per_block == CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
static_assert(driver::shared_per_block == CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
static_assert(driver::warp_size == CU_DEVICE_ATTRIBUTE_WARP_SIZE);
static_assert(driver::registers_per_block == CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK);
static_assert(driver::multiprocessors == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
static_assert(driver::l2_size == CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
static_assert(driver::capability_major == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
static_assert(driver::capability_minor == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
static_assert(driver::shared_optin == CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);

// The probe passes an int where cuda.h has an enum of that size.
template <class Type>
using Plain = std::conditional_t<std::is_enum_v<Type> && sizeof(Type) == sizeof(int), int, Type>;
template <class Result, class... Arguments>
Plain<Result> (*plain(Result (*)(Arguments...)))(Plain<Arguments>...);

// A call that cuda.h redirects to a _v2 symbol would also show in the length of its name.
#define TEXT(name) #name
#define EXPANDED(name) TEXT(name)
#define CHECK(call, Ours)                                                                          \
  static_assert(std::is_same_v<decltype(plain(call)), driver::Ours *>);                            \
  static_assert(sizeof(#call) == sizeof(EXPANDED(call)))

CHECK(cuInit, Init);
CHECK(cuDriverGetVersion, DriverGetVersion);
CHECK(cuDeviceGetCount, DeviceGetCount);
CHECK(cuDeviceGet, DeviceGet);
CHECK(cuDeviceGetName, DeviceGetName);
CHECK(cuDeviceGetAttribute, DeviceGetAttribute);
