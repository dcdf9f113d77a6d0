// gencode check. modules/cli/check.cmake writes its job.
#pragma once

#include "judge/facts.hpp"

namespace gencode {

// Prints the report, and returns the exit status.
int check_command(const Facts &facts, const Record &job);

} // namespace gencode
