// What is said about a build: by `gencode run`, and by the last step of an injected build.
#pragma once

#include "products/gather.hpp"

namespace gencode {

// What the advice depends on.
struct Circumstances {
  fs::path folder;     // to which names are shown relative
  std::string request; // as it was typed
  Words command;       // of the run; empty in the last step
  bool is_forced = false;
  bool allows_partial = false;
  std::string own_option; // of an injected project, with the value that it should have
};

struct BuildReport {
  Words table; // a line for each GPU
  Words faults;
  Words notes;
  Words advice;
  bool is_ok = true;
};

BuildReport report_on(const Facts &facts, const Gathered &gathered,
                      const std::vector<GpuFindings> &results, const Circumstances &circumstances);

// What to do about <results>, which fail. Each line is to work when it is followed to the letter.
Words advise(const Facts &facts, const Build &build, const std::vector<GpuFindings> &results,
             const Circumstances &circumstances);

// <path> as it is shown.
std::string shown(const std::string &path, const Circumstances &circumstances);

} // namespace gencode
