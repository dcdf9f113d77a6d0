// Reads what a build has left, and sorts it into products. docs/inject.md has the rules.
#pragma once

#include "files/reading.hpp"
#include "products/outputs.hpp"
#include "products/product.hpp"
#include "products/survey.hpp"

namespace gencode {

struct Evidence {
  Scope scope;
  std::vector<Output> outputs;
  bool has_configured = false;  // as far as the watcher saw
  bool has_run_builder = false; // make or ninja
  bool is_forced = false;
  fs::path cache; // the user's: see narrowing.hpp
};

struct Gathered {
  Build build;
  Size sources = 0;            // that nvcc was seen to compile for it
  std::vector<Problem> errors; // new files that cannot be read
  Words hidden;                // files in which the host compiler's LTO hides the GPU code
};

Gathered gather(const Facts &facts, const Gpus &gpus, Evidence evidence);

} // namespace gencode
