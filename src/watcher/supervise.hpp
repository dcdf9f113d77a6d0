// The part of `gencode run` that CMake cannot do.
#pragma once

#include "base/text.hpp"

namespace gencode {

// Does one of these, and returns the exit status:
//   watcher <job> ... -- <command>...            runs the command, has what it built judged, and
//                                                removes the job's folder
//   watcher --call <program> <index> <word>...   from the preloaded library, for a call of nvcc
//   watcher --starts                             shows that it starts on this machine
//   cmake <argument>...                          under this name, on the command's PATH: injects
int watcher_main(const Words &words);

} // namespace gencode
