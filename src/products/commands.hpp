// The two occasions on which a build is judged. Each returns the exit status.
#pragma once

#include "judge/facts.hpp"

namespace gencode {

// After the command of `gencode run`, which modules/run/prepare.cmake has written <job> for. It
// reports on stderr.
int judge_run(const Facts &facts, const Record &job);

// As the last step of an injected build. It prints what is wrong, or any notes.
int judge_injected_build(const Facts &facts, const Record &job);

} // namespace gencode
