// gencode doctor
#pragma once

#include "doctor/detect/detection.hpp"
#include "judge/coverage.hpp"

namespace gencode::doctor {

struct Question {
  Words places;
  Words command; // to watch
  Gpus gpus;
  std::optional<Detection> detection; // if it is about this machine
  Record compiler;                    // what modules/cli/x-compiler.cmake has found
  bool is_compiler_given = false;
  bool is_quick = false;
  bool is_verbose = false;
  bool allows_unknown = false;
  bool wants_json = false;
  Words notes;
};

// The bytes of programs/audit.cpp as a library. The program sets them, where it can have them.
inline std::string_view audit_library;

// Prints the findings, and returns the exit status.
int doctor_command(const Facts &facts, Question question);

} // namespace gencode::doctor
