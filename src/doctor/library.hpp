// Whether one library can be loaded, and runs on a GPU.
#pragma once

#include "doctor/finding.hpp"
#include "judge/verdict.hpp"

namespace gencode::doctor {

struct Assessment {
  const Library *library = nullptr;
  Outcome outcome = Outcome::none;
  std::string code;
  std::string message; // it names the library
  std::string symptom = {};
  Version driver = {}; // the oldest under which it runs
};

Assessment assess(const Facts &facts, const Library &library, const Gpu &gpu);

// "sm_80, sm_90a, compute_90": those of its widest units that are near <gpu>.
std::string archs_near(const Binary &binary, const Gpu &gpu);

} // namespace gencode::doctor
