// The objects that a CMake project builds for only some GPUs, on purpose.
#pragma once

#include "base/record.hpp"

#include <map>

namespace gencode {

// modules/project/narrowed.cmake writes them in the build folder.
class Declarations {
public:
  bool covers(const std::string &object);

private:
  std::map<fs::path, Record> by_build_folder_;
};

} // namespace gencode
