// What data/libraries.tsv says of NVIDIA's and PyTorch's libraries.
#pragma once

#include "base/text.hpp"

namespace gencode {

enum class LibraryRole {
  unknown,  // anyone's
  driver,   // it comes with the driver, and never with a program
  tool,     // a profiler or debugger, which no program loads
  core,     // what needs it cannot work without it
  optional, // it is loaded everywhere, and called only on the GPUs that it has code for
  torch,
};

// NVIDIA's libraries are there for the sake of others, and choose their kernels by GPU.
inline bool is_nvidia(LibraryRole role) {
  return role != LibraryRole::unknown && role != LibraryRole::torch;
}

// libcublas.so.12 and cublas64_12.dll give cublas.
std::string library_stem(std::string_view file_name);
LibraryRole role_of_library(std::string_view file_name);
// Also for the folder in which NVIDIA's installers put it.
LibraryRole role_of_package(std::string_view name);

} // namespace gencode
