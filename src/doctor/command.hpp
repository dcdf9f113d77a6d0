// gencode doctor. modules/cli/doctor.cmake writes its job.
#pragma once

#include "judge/facts.hpp"

namespace gencode::doctor {

// Prints the findings, and returns the exit status.
int doctor_command(const Facts &facts, const Record &job);

} // namespace gencode::doctor
