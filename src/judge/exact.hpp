// Whether a binary holds just the images of a plan.
#pragma once

#include "judge/policy.hpp"

namespace gencode {

struct Exactness {
  Images missing; // from the whole file
  Images surplus;
  Images uneven; // planned images that only some of its code has
  bool is_ok = false;
};

Exactness compare_with_plan(const Binary &binary, const Images &planned, Allowed allowed);

} // namespace gencode
