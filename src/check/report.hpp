// What `gencode check` finds, as data. text.cpp and json.cpp print it.
#pragma once

#include "files/reading.hpp"
#include "judge/exact.hpp"
#include "json/json.hpp"

namespace gencode {

struct Inquiry {
  Gpus gpus;
  Version driver;
  Images planned; // by --exact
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
  Words unread;
  std::optional<Exactness> exactness;

  [[nodiscard]] bool is_ok() const;
};

struct Report {
  std::vector<FileReport> files;
  std::vector<Problem> errors;
  std::vector<Problem> warnings;

  [[nodiscard]] bool is_ok() const;
};

FileReport examine(const Facts &facts, Binary binary, const Inquiry &inquiry);

std::string as_text(const Facts &facts, const Report &report, const Inquiry &inquiry);
// For a report on many files: a few lines, to come last.
std::string summary_of(const Report &report, const Inquiry &inquiry);
Json as_json(const Report &report, const Inquiry &inquiry);

} // namespace gencode
