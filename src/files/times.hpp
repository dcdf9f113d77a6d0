// When a file was written.
#pragma once

#include "base/system.hpp"

namespace gencode {

struct FileTimes {
  Size written = 0; // which an unpacker may set back
  Size changed = 0; // which it cannot
  bool is_executable = false;
};

// All zero if there is no such file.
FileTimes times_of(const fs::path &path);

} // namespace gencode
