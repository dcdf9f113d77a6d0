// Which verdict passes under which option.
#pragma once

#include "judge/verdict.hpp"

namespace gencode {

struct Allowed {
  bool partial = false;  // --allow-partial
  bool dispatch = false; // --allow-dispatch, and code that a build took ready-made
  bool building = false; // the file is what a build with this toolkit has just made
};

bool passes(const Verdict &verdict, Allowed allowed);

// The oldest driver after that of <gpu> under which <binary> passes; unknown if there is none, or
// if that driver has dropped the GPU.
Version curing_driver(const Facts &facts, const Binary &binary, Gpu gpu, Allowed allowed);

} // namespace gencode
