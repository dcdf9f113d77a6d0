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
  bool operator==(const Version &other) const { return !(*this < other) && !(other < *this); }
  bool operator<(const Version &other) const {
    return std::tie(major, minor) < std::tie(other.major, other.minor);
  }
};

// Whether <version> lies in a <range> of a table: 3.2-3.4, 3.5-, -3.1, or "" for all.
inline bool is_in_range(Version version, std::string_view range) {
  const Version last = Version::parse(range.substr(range.find('-') + 1));
  return !(version < Version::parse(range.substr(0, range.find('-')))) &&
         !(last.is_known() && last < version);
}

} // namespace gencode
