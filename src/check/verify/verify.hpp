// gencode_verify: whether a target's own code holds what was planned for it.
// modules/project/verify_plan.cmake writes its job.
#pragma once

#include "judge/facts.hpp"

namespace gencode {

// Prints what is wrong, if anything is, and returns the exit status.
int verify_command(const Facts &facts, const Record &job);

} // namespace gencode
