// The --gpu-architecture to give NVRTC for a GPU. Link to Gencode::jit; no CUDA header is needed.
#pragma once

#include "jit_tables.hpp"

#include <algorithm>
#include <climits>
#include <string>
#include <vector>

namespace gencode {
namespace jit_detail {

constexpr int first_with_suffix = 90;

inline Arch row_of(int number) {
  for (const Arch &arch : archs) {
    if (arch.number == number) {
      return arch;
    }
  }
  return {number, 0, 0, 0, 0, false};
}

// For the GPU <number>, and an NVRTC of <version> (as 1208) that has the archs <supported>.
inline std::string choose(int number, const std::vector<int> &supported, int version) {
  const auto has = [&](int arch) {
    return std::find(supported.begin(), supported.end(), arch) != supported.end();
  };
  const int other = row_of(number).other_name;
  if (other != 0 && !has(number) && (has(other) || other < number)) {
    number = other;
  }
  const Arch gpu = row_of(number);
  if (has(number)) {
    const bool specific = number >= first_with_suffix && gpu.first_a <= version;
    return "sm_" + std::to_string(number) + (specific ? "a" : "");
  }
  if (gpu.last != 0 && gpu.other_name == 0 && version > gpu.last) {
    return "";
  }
  int sass = 0;
  int ptx = 0;
  for (const int arch : supported) {
    if (arch < number) {
      ptx = (std::max)(ptx, arch);
      if (arch / 10 == number / 10 && !gpu.isolated && !row_of(arch).isolated) {
        sass = (std::max)(sass, arch);
      }
    }
  }
  if (sass != 0) {
    return "sm_" + std::to_string(sass);
  }
  return ptx != 0 ? "compute_" + std::to_string(ptx) : "";
}

} // namespace jit_detail

// For a GPU of capability <major>.<minor> and this version of NVRTC: "sm_90a", or "compute_90" if
// NVRTC is too old for the GPU and the driver must finish the work. Empty if nothing serves it.
// NOLINTNEXTLINE(bugprone-easily-swappable-parameters)
inline std::string jit_arch(int major, int minor, int nvrtc_major, int nvrtc_minor) {
  const int version = nvrtc_major * 100 + nvrtc_minor;
  std::vector<int> supported;
  for (const jit_detail::Arch &arch : jit_detail::archs) {
    if (arch.first <= version && (arch.last == 0 || version <= arch.last)) {
      supported.push_back(arch.number);
    }
  }
  return jit_detail::choose(major * 10 + minor, supported, version);
}

// The same for the list that nvrtcGetSupportedArchs gives, which is right for an NVRTC that is
// newer than Gencode's tables too.
inline std::string jit_arch(int major, int minor, const std::vector<int> &supported) {
  // It is no newer than the last version that has all of these.
  int version = INT_MAX;
  for (const int arch : supported) {
    if (const int last = jit_detail::row_of(arch).last; last != 0) {
      version = (std::min)(version, last);
    }
  }
  return jit_detail::choose(major * 10 + minor, supported, version);
}

} // namespace gencode
