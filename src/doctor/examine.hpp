// Judges what has been read, for one GPU at a time. Pure.
#pragma once

#include "doctor/finding.hpp"

namespace gencode::doctor {

// All that is judged, and that a cure may change.
struct Case {
  Gpus gpus; // with their driver, if that is known
  std::vector<Environment> environments;
  bool is_here = false;
};

Findings examine(const Facts &facts, const Case &given);

// The packages with GPU code, or with libraries that cannot be loaded.
Findings check_packages(const Facts &facts, const Environment &environment, const Gpu &gpu);

// Whether <gpu> may take a newer libcuda from cuda-compat.
bool allows_compat(const Facts &facts, const Gpu &gpu);

} // namespace gencode::doctor
