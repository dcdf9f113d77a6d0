// Reports what the NVIDIA driver says about the visible GPUs, and draws no conclusions.
// It needs no CUDA header, and no C++ library either, so that it compiles in a blink.
//
// Output, one fact a line, each after "gencode: ":
//   driver <version as the driver encodes it>
//   gpu <major> <minor> <SMs> <threads> <warp> <registers> <shared> <shared by opt-in> <L2> <name>
//   status <word> <detail>        (always last)
#pragma once

#include "driver_api.hpp"

#include <cstdio>

#ifdef _WIN32
#define NOMINMAX 1
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace probe {

#ifdef _WIN32
// An application's folder, where this program may lie, is no place for the driver.
inline void *open_driver() {
  return LoadLibraryExA("nvcuda.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
}
inline const char *open_error() { return "nvcuda.dll cannot be loaded"; }
inline void *find_symbol(void *library, const char *name) {
  return reinterpret_cast<void *>(GetProcAddress(static_cast<HMODULE>(library), name));
}
#else
inline void *open_driver() { return dlopen("libcuda.so.1", RTLD_NOW); }
inline const char *open_error() { return dlerror(); }
inline void *find_symbol(void *library, const char *name) { return dlsym(library, name); }
#endif

template <class Function> bool load(void *library, const char *name, Function *&function) {
  function = reinterpret_cast<Function *>(find_symbol(library, name));
  if (function == nullptr) {
    std::printf("gencode: status driver-error the library has no %s\n", name);
  }
  return function != nullptr;
}

inline bool succeeded(const char *call, driver::Result result) {
  const char *status = "driver-error";
  switch (result) {
  case driver::success:
    return true;
  case driver::stub_library:
    status = "stub-driver";
    break;
  case driver::no_device:
    status = "no-device";
    break;
  case driver::system_driver_mismatch:
  case driver::compat_not_supported_on_device:
    status = "driver-mismatch";
    break;
  default:
    break;
  }
  std::printf("gencode: status %s %s gave error %d\n", status, call, result);
  return false;
}

struct Driver {
  driver::Init *init = nullptr;
  driver::DriverGetVersion *version = nullptr;
  driver::DeviceGetCount *count = nullptr;
  driver::DeviceGet *device = nullptr;
  driver::DeviceGetName *name = nullptr;
  driver::DeviceGetAttribute *attribute = nullptr;
};

inline bool report_gpu(const Driver &api, int ordinal) {
  constexpr int name_size = 256;
  char name[name_size + 1] = {};
  driver::Device device = 0;
  if (!succeeded("cuDeviceGet", api.device(&device, ordinal)) ||
      !succeeded("cuDeviceGetName", api.name(name, name_size, device))) {
    return false;
  }
  for (char &letter : name) {
    if (letter == '\n' || letter == '\r') {
      letter = ' ';
    }
  }
  constexpr driver::Attribute attributes[] = {
      driver::capability_major,  driver::capability_minor, driver::multiprocessors,
      driver::threads_per_block, driver::warp_size,        driver::registers_per_block,
      driver::shared_per_block,  driver::shared_optin,     driver::l2_size};
  int values[sizeof attributes / sizeof *attributes] = {};
  int *next = values;
  for (const driver::Attribute attribute : attributes) {
    if (!succeeded("cuDeviceGetAttribute", api.attribute(next++, attribute, device))) {
      return false;
    }
  }
  std::printf("gencode: gpu");
  for (const int value : values) {
    std::printf(" %d", value);
  }
  std::printf(" %s\n", name);
  return true;
}

inline void report_all(void *library) {
  Driver api;
  if (!load(library, "cuInit", api.init) || !load(library, "cuDriverGetVersion", api.version)) {
    return;
  }
  // The version is known without cuInit, and so also on a machine where that fails.
  int version = 0;
  if (api.version(&version) == driver::success) {
    std::printf("gencode: driver %d\n", version);
  }
  int count = 0;
  if (!succeeded("cuInit", api.init(0)) || !load(library, "cuDeviceGetCount", api.count) ||
      !load(library, "cuDeviceGet", api.device) || !load(library, "cuDeviceGetName", api.name) ||
      !load(library, "cuDeviceGetAttribute", api.attribute) ||
      !succeeded("cuDeviceGetCount", api.count(&count))) {
    return;
  }
  for (int ordinal = 0; ordinal < count; ++ordinal) {
    if (!report_gpu(api, ordinal)) {
      return;
    }
  }
  std::printf("gencode: status %s it counts %d\n", count > 0 ? "ok" : "no-device", count);
}

inline void report() {
  void *library = open_driver();
  if (library == nullptr) {
    std::printf("gencode: status no-driver %s\n", open_error());
  } else {
    report_all(library);
  }
}

} // namespace probe
