// What happens in place of one call of nvcc or cmake.
#pragma once

#include "settings.hpp"

namespace watcher {

// Logs the call of <program> with <words>, in which nvcc's name is at <index>, and then becomes it.
// Under --force, it first gets the arch flags that CMake gives for calls of its shape.
[[noreturn]] void intercept_nvcc(const std::string &program, Words words, std::size_t index,
                                 const Settings &settings);

// Adds the options of injection to <words>, if they have CMake configure a project.
void inject_cmake(Words &words, const Settings &settings);

} // namespace watcher
