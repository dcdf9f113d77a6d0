// What happens to a call of cmake.
#pragma once

#include "watcher/run.hpp"

namespace gencode {

// Adds the options of injection to <words>, if they have the real CMake in words[0] configure a
// project.
void inject_cmake(const Run &run, Words &words);

} // namespace gencode
