// The part of `gencode run` that CMake cannot do.
#pragma once

#include "process/process.hpp"

namespace gencode {

// Runs the command that follows -- in <words>, as the job in <scratch> says, and judges what it has
// built.
Ending supervise(const fs::path &scratch, const Words &words);

// Does one of these under a run, and returns the exit status:
//   gencode --x-call <program> <index> <word>...   from the preloaded library, for a call of nvcc
//   cmake <argument>...                            under this name, on the command's PATH: injects
int stand_in(const Words &words);

} // namespace gencode
