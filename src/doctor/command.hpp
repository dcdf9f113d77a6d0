// gencode doctor
#pragma once

#include "detect/detection.hpp"
#include "judge/facts.hpp"
#include "judge/gpu.hpp"

#include <optional>

namespace gencode::doctor {

struct Question {
  Words places;
  Gpus gpus;
  Version driver;
  std::optional<Detection> detection; // if it is about this machine
  Record compiler;                    // what modules/cli/x-compiler.cmake has found
  bool is_compiler_given = false;
  bool is_quick = false;
  bool is_verbose = false;
  bool wants_json = false;
  Words notes;
};

// Prints the findings, and returns the exit status.
int doctor_command(const Facts &facts, const Question &question);

} // namespace gencode::doctor
