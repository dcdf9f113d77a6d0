// Finds the files that a build may have made, without reading them.
#pragma once

#include "base/record.hpp"

#include <set>

namespace gencode {

// Where a build has worked, and since when.
struct Scope {
  Size started = ~Size{0};   // the run's start; without a run, no file has changed in it
  fs::path working_folder;   // empty without a run
  std::set<fs::path> others; // that nvcc or make ran in, or wrote to
  // The jobs of the last steps of injected builds: see modules/inject/last_step.cmake.
  std::vector<Record> injected;
};

struct SurveyedFile {
  fs::path path;
  Size written = 0;
  bool has_changed = false; // during the run
  // It counts only if it holds a unit that the build is known to have compiled: it lies outside the
  // working folder or among installed packages, or it was unpacked with its old date.
  bool needs_proof = false;
};

struct Survey {
  std::vector<SurveyedFile> recent; // changed during the run, or made by an injected build
  std::vector<SurveyedFile> older;  // those of the rest that look like binaries
  std::vector<fs::path> ready_made; // files and folders that an injected build takes as they are
  bool has_configured = false;      // a file of a build system has changed
};

Survey survey(const Scope &scope);

// Whether <path> belongs to a build system's own test of the compiler.
bool is_compiler_test(const std::string &path);

} // namespace gencode
