// A version of CUDA or of the PTX ISA.
#pragma once

#include "base/text.hpp"

#include <tuple>

namespace gencode {

struct Version {
  int major = 0; // 0 if the version is not known
  int minor = 0;

  static Version parse(std::string_view text) {
    const Size dot = text.find('.');
    const Size second = dot == std::string_view::npos ? 0 : leading_number(text.substr(dot + 1));
    return {static_cast<int>(leading_number(text)), static_cast<int>(second)};
  }
  [[nodiscard]] bool is_known() const { return major != 0; }
  // Empty if it is not known.
  [[nodiscard]] std::string str() const {
    return is_known() ? std::to_string(major) + '.' + std::to_string(minor) : "";
  }
  bool operator<(const Version &other) const {
    return std::tie(major, minor) < std::tie(other.major, other.minor);
  }
};

} // namespace gencode
