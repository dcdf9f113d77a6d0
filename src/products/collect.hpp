// Finds and reads the files that a build may have left.
#pragma once

#include "base/record.hpp"
#include "files/reading.hpp"
#include "judge/coverage.hpp"
#include "products/trace.hpp"

namespace gencode {

// What is known of a build before any folder is searched.
struct Leads {
  Size started = ~Size{0};    // the run's start; without a run, no file has changed in it
  std::string working_folder; // empty without a run
  Words other_folders;        // that make or ninja ran in
  // The jobs of the last steps of injected builds: see modules/inject/last_step.cmake.
  std::vector<Record> injected;
  std::map<std::string, Claim> claims;
  std::map<std::string, std::string> packages; // of the installed files among those
  std::set<std::string> of_other_runs;
  Words of_earlier_commands; // which count if this one has left nothing
  Words link_folders;        // in which its links looked for libraries
  std::vector<Sighting> deleted;
  Makers makers;
  bool is_forced = false;
  bool may_look_back = false;
  bool has_run_builder = false;
};

struct Collected {
  Build build;
  std::vector<Problem> errors; // files of the build that cannot be read
  Words plain_binaries;        // that it made or installed, without GPU code
  bool has_configured = false; // a file of a build system has changed
};

Collected collect_build(const Facts &facts, const Gpus &gpus, Leads leads);

// Whether <path> belongs to a build system's own test of the compiler.
bool is_compiler_test(const std::string &path);

} // namespace gencode
