// What is said about a build: by `gencode run`, and by the last step of an injected build.
#pragma once

#include "cure/step.hpp"
#include "products/collect.hpp"
#include "products/decide.hpp"

namespace gencode {

// What the advice depends on.
struct Circumstances {
  std::string folder;  // to which names are shown relative
  std::string request; // as it was typed
  Words words;         // of `gencode run`, with its command; empty in the last step
  Images planned;      // what this nvcc can build of the request
  bool is_forced = false;
  bool allows_partial = false;
  bool has_installed = false;
  std::string own_option; // of an injected project, with the value that it should have

  // The last step runs in the build folder, which is not where its user is.
  [[nodiscard]] std::string typed(const std::string &path) const {
    return words.empty() ? path : shown(path);
  }
  [[nodiscard]] std::string shown(const std::string &path) const {
    return path.substr(starts_with(path, folder + '/') ? folder.size() + 1 : 0);
  }
};

using Steps = std::vector<cure::Step>;

struct BuildReport {
  Words table; // a line for each GPU
  Words notes;
  Words faults;
  Words advice;
  bool is_ok = true;

  void add_advice(const Facts &facts, const Steps &steps);
  // Each line follows a line end and <indent>.
  [[nodiscard]] std::string text(const std::string &indent) const;
};

BuildReport report_on(const Facts &facts, const Collected &found, const Gpus &gpus,
                      const Circumstances &circumstances);

// What to do about <verdicts>, which fail. Each step is to work when it is followed to the letter.
Steps advise(const Facts &facts, const Build &build, const std::vector<BuildVerdict> &verdicts,
             const Circumstances &circumstances);

// The step that runs the build again, with <options> too.
cure::Step run_again(const std::string &text, const Circumstances &circumstances,
                     const Words &options);

// The last step of an injected build. It prints what is wrong, or any notes, and returns the
// status.
int judge_injected_build(const Facts &facts, const Record &job);

} // namespace gencode
