// What happens in place of one call of nvcc.
#pragma once

#include "nvcc/call.hpp"
#include "watcher/run.hpp"

namespace gencode {

// Runs <program> with <words>, in which nvcc's name is at <index>, and reads what it
// wrote. Under --force, it gets the arch flags that CMake gives for calls like it. Returns its exit
// status.
int watch_nvcc(const Run &run, const std::string &program, Words words, Size index);

// Those of <macros> that seem to name an arch among <old> and not among <now>.
Words stale_macros(const Words &macros, const std::set<int> &old, const std::set<int> &now);

} // namespace gencode
