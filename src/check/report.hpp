// What `gencode check` finds, as data. text.cpp and json.cpp print it.
#pragma once

#include "check/against.hpp"
#include "files/reading.hpp"
#include "judge/exact.hpp"
#include "judge/planned.hpp"
#include "json/json.hpp"

namespace gencode {

struct Inquiry {
  Gpus gpus;
  Version driver;
  Images planned; // by --exact
  std::optional<BuildPlan> plan;
  Words old_names; // of the release to compare with
  Allowed allowed;
  ReadOptions reading;
  bool wants_sizes = false;
};

struct GpuReport {
  Gpu gpu;
  Verdict verdict;
  bool is_ok = false;
  Version oldest_driver; // that compiles its PTX, or that would cure it
  bool needs_other_build = false;
  Words notes;
};

struct FileReport {
  Binary binary;
  Totals totals;
  bool is_installed = false; // someone else has built it, as far as its place tells
  Words notes;
  std::vector<GpuReport> gpus;
  // If no GPU is named: the outcome for each capability, and for those to come.
  std::map<int, Outcome> capabilities;
  Outcome later = Outcome::none;
  Words dispatching; // those of them that only its widest units serve
  Words unread;
  DriverNeeds drivers;
  std::optional<Exactness> exactness;
  std::optional<PlanVerdict> by_plan;

  [[nodiscard]] bool is_as_planned() const;
  [[nodiscard]] bool is_ok() const;
};

struct Report {
  std::vector<FileReport> files;
  std::vector<Problem> errors;
  std::vector<Problem> warnings;
  std::optional<Against> against;

  [[nodiscard]] bool is_ok() const;
};

FileReport examine(const Facts &facts, Binary binary, const Inquiry &inquiry);

std::string as_text(const Facts &facts, const Report &report, const Inquiry &inquiry);
// For a report on many files: a few lines, to come last.
std::string summary_of(const Facts &facts, const Report &report, const Inquiry &inquiry);
Json as_json(const Report &report, const Inquiry &inquiry);

} // namespace gencode
