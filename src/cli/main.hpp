// The program gencode.
#pragma once

#include "base/text.hpp"

namespace gencode {

// Takes the arguments of main, and returns the exit status. Besides the public commands, there are:
//   gencode --x-root <folder> ...   from the launchers of bin/, with the folder that holds modules/
//   gencode --x-job <file>          from a build, for gencode_verify or an injected last step
//   gencode --x-probe               prints what the driver says
//   gencode --x-call ...            from the preloaded library: see watcher/supervise.hpp
// Under the name gencode-doctor it is `gencode doctor`, and under the name cmake it injects.
int cli_main(const Words &arguments);

} // namespace gencode
