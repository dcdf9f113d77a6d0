// What one image holds.
#pragma once

#include "model/binary.hpp"

namespace gencode {

struct Kernel {
  std::string name;
  Size size = 0; // of its machine code
  KernelState state = KernelState::unread;
  std::string message; // of a hollow one
};

struct Contents {
  std::vector<Kernel> kernels;
  bool has_variables = false;
  bool has_functions = false;
  Size shared_bytes = 0; // the most static shared memory that a kernel of PTX declares
  Version toolkit;       // if the image tells
};

// Of the <strings> that a hollow kernel uses, the one that says most. The others are formats, or
// the names of its file and function.
std::string likeliest_message(const Words &strings);

} // namespace gencode
