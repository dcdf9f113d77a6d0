// Finds the environments in what a user has named, and reads what each would load.
#pragma once

#include "environment/environment.hpp"
#include "files/reading.hpp"
#include "judge/facts.hpp"
#include "judge/gpu.hpp"

namespace gencode {

struct SurveyOrder {
  Words places; // without any, the active environment, or that of the Python on PATH
  Gpus gpus;
  bool is_here = false; // they are this machine's
  bool is_quick = false;
};

struct Surveyed {
  std::vector<Environment> environments; // each is to be judged apart
  std::vector<Problem> unread;           // named places, and packages in them
  std::vector<Problem> unsearched;       // folders and records within an environment
  Words notes;
};

Surveyed survey_environments(const Facts &facts, const SurveyOrder &order);

// Whether this is a Linux within Windows.
bool is_under_wsl();

} // namespace gencode
