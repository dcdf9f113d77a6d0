// What one image holds.
#pragma once

#include "fatbin.hpp"

namespace reader {

struct Kernel {
  std::string name;
  Size size = 0; // of its machine code
};

struct Contents {
  std::vector<Kernel> kernels;
  bool has_variables = false;
  bool has_functions = false;
  Size toolkit = 0; // as 129 for CUDA 12.9; 0 if the image does not tell
};

Contents read_cubin(const View &cubin);
// <ptx> has no comments.
Contents read_ptx(const View &ptx);

// The image that a whole file is. The second keeps its text in <text>.
Image bare_cubin(const View &file);
Image bare_ptx(const View &file, std::string &text);

} // namespace reader
