// The few parts of the CUDA driver API that the probe uses. A test compares them with cuda.h.
#pragma once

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
using Init = Result(unsigned flags);
using DriverGetVersion = Result(int *version);
using DeviceGetCount = Result(int *count);
using DeviceGet = Result(Device *device, int ordinal);
using DeviceGetName = Result(char *name, int size, Device device);
using DeviceGetAttribute = Result(int *value, Attribute attribute, Device device);

} // namespace driver
