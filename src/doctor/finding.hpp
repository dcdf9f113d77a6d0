// What the checks of `gencode doctor` return.
#pragma once

#include "cure/step.hpp"
#include "environment/environment.hpp"
#include "judge/gpu.hpp"

namespace gencode::doctor {

enum class Status { ok, warning, failure };

// How much of what the user wants it keeps from running.
enum class Effect { none, part, all };

struct Finding {
  std::string subject; // a package's name, or gpu, driver, nvcc or host-compiler
  std::string version;
  std::string gpu; // its label, if the finding is about one
  Status status = Status::ok;
  std::string code; // docs/reference.md lists them
  std::string message;
  std::string fix = {};
  Words paths = {};
  Effect effect = Effect::none;
  std::string symptom = {}; // the error that the user will have seen
  Version driver = {};      // the oldest that it asks for
  Size environment = 0;
  Size package = no_package;
  bool is_noted = false;    // it stops nothing, but the user may have to see to it
  bool is_compiler = false; // it is about what the package compiles at run time
};

using Findings = std::vector<Finding>;

inline Finding finding_on(const Environment &environment, Size package, const Gpu &gpu) {
  const Package &own = environment.packages[package];
  Finding finding{own.name, own.version, gpu.label, Status::ok, "ok", ""};
  finding.package = package;
  return finding;
}

// "torch 2.7.1"
inline std::string title_of(const std::string &name, const std::string &version) {
  return version.empty() ? name : name + ' ' + version;
}

} // namespace gencode::doctor
