// The end of a run: what its processes have logged, the record of earlier runs, and the verdict.
#pragma once

#include "judge/facts.hpp"
#include "watcher/run.hpp"

namespace gencode {

// After a command that has succeeded. <words> are those of `gencode run`. It reports on stderr, and
// returns the exit status.
int judge_run(const Facts &facts, const Run &run, const Words &words);

// After one that has not: keeps what it has made for the next run.
void remember_run(const Run &run);

// Says why it has failed, where the calls that were seen tell.
void explain_failure(const Facts &facts, const Run &run, const Words &words);

} // namespace gencode
