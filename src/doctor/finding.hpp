// What the checks of `gencode doctor` return, and how that is printed.
#pragma once

#include "json/json.hpp"

namespace gencode::doctor {

enum class Status { ok, warning, failure };

struct Finding {
  std::string subject; // a package's name, or gpu, driver, nvcc or host-compiler
  std::string version;
  std::string gpu; // its label, if the finding is about one
  Status status = Status::ok;
  std::string code; // docs/reference.md lists them
  std::string message;
  std::string fix;
};

using Findings = std::vector<Finding>;

bool is_package(const Finding &finding);
bool has_failure(const Findings &findings);
// Healthy packages are only counted, unless it <is_verbose>.
std::string as_text(const Findings &findings, const Words &notes, bool is_verbose);
Json as_json(const Findings &findings, const Words &notes);

} // namespace gencode::doctor
