// The checks of `gencode doctor`. Each looks at one thing, and returns what it finds.
#pragma once

#include "doctor/command.hpp"
#include "doctor/finding.hpp"
#include "doctor/inventory.hpp"
#include "judge/policy.hpp"

namespace gencode::doctor {

// What there is to go by.
struct Case {
  const Facts &facts;
  const Question &question;
  Gpus gpus;
  Version driver;
  Inventory inventory;
};

Findings check_gpus(const Case &given);
// The packages with GPU code, and whether the driver is new enough for them.
Findings check_packages(const Case &given);
Findings check_triton(const Case &given);
Findings check_nvrtc(const Case &given);
Findings check_nvcc(const Case &given);

} // namespace gencode::doctor
