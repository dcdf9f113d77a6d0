// The few parts of the CUDA driver API that the probe uses. A test compares them with cuda.h.
#pragma once

#ifdef _WIN32
#define DRIVER_CALL __stdcall
#else
#define DRIVER_CALL
#endif

namespace driver {

using Result = int;
constexpr Result success = 0;
constexpr Result stub_library = 34;
constexpr Result no_device = 100;
constexpr Result system_driver_mismatch = 803;
constexpr Result compat_not_supported_on_device = 804;

using Attribute = int;
constexpr Attribute threads_per_block = 1;
constexpr Attribute shared_per_block = 8;
constexpr Attribute warp_size = 10;
constexpr Attribute registers_per_block = 12;
constexpr Attribute multiprocessors = 16;
constexpr Attribute l2_size = 38;
constexpr Attribute capability_major = 75;
constexpr Attribute capability_minor = 76;
constexpr Attribute shared_optin = 97;

using Device = int;
using Init = Result DRIVER_CALL(unsigned flags);
using DriverGetVersion = Result DRIVER_CALL(int *version);
using DeviceGetCount = Result DRIVER_CALL(int *count);
using DeviceGet = Result DRIVER_CALL(Device *device, int ordinal);
using DeviceGetName = Result DRIVER_CALL(char *name, int size, Device device);
using DeviceGetAttribute = Result DRIVER_CALL(int *value, Attribute attribute, Device device);

} // namespace driver
