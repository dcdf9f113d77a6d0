// From the words of a command to the question for the folder that answers it. Each returns the exit
// status.
#pragma once

#include "cli/bridge.hpp"
#include "cli/options.hpp"

namespace gencode {

int do_check(const Options &options, const Bridge &bridge);
int do_doctor(Options options, const Bridge &bridge);
// <words> start with run.
int do_run(const Words &words, const Bridge &bridge);
// A job that a build has written: see modules/host/job.cmake.
int do_job(const fs::path &file);

} // namespace gencode
