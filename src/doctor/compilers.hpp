// The compilers that packages use at run time. None of them is run: each holds its version as text.
#pragma once

#include "doctor/finding.hpp"

namespace gencode::doctor {

// A row of data/compilers.tsv.
struct CompilerRule {
  Words search; // in order: $<variable>, a glob for the end of a path, or PATH:<name>
  Version newest_toolkit;
  Version bundled; // the ptxas that its wheel brings

  // The variable that names another ptxas, or "".
  [[nodiscard]] std::string variable() const;
  // Whether a ptxas of <version> serves it on <gpu>.
  [[nodiscard]] bool accepts(const Facts &facts, Version version, const Gpu &gpu) const;
};

// How <package> finds its ptxas for <gpu>; nothing if it cannot compile for that, or for any.
std::optional<CompilerRule> compiler_rule(const Package &package, const Gpu &gpu);

// Whether NVRTC of <version> knows <gpu>, by the number that it reports.
bool nvrtc_knows(const Facts &facts, Version version, const Gpu &gpu);

Findings check_compilers(const Facts &facts, const Environment &environment, const Gpu &gpu);

} // namespace gencode::doctor
