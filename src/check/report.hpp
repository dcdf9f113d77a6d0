// gencode check: what it is asked, and what it finds. text.cpp and json.cpp print that.
#pragma once

#include "judge/plan.hpp"
#include "judge/release.hpp"
#include "tree/reading.hpp"
#include "json/json.hpp"

#include <deque>

namespace gencode {

struct Inquiry {
  Gpus gpus;
  Version driver;
  Images planned; // by --exact
  std::optional<BuildPlan> plan;
  Words old_names; // of the release to compare with
  Policy policy;
  ReadOptions reading;
  bool wants_sizes = false;

  [[nodiscard]] bool is_gate() const { return plan || !old_names.empty(); }
};

struct GpuReport {
  Gpu gpu;
  Verdict verdict;
  bool is_ok = false;
  Version oldest_driver; // that compiles its PTX, or that would cure it
  bool needs_other_build = false;
  Words notes;
};

// Its verdicts point into its binary, so it may be moved, but not copied.
struct FileReport {
  Binary binary;
  Totals totals;
  bool is_installed = false; // someone else has built it, as far as its place tells
  Words notes;
  std::vector<GpuReport> gpus;
  Size unused_bytes = 0; // that none of those loads
  // If no GPU is named: the outcome for each capability, and for those to come.
  std::map<int, Outcome> capabilities;
  Outcome later = Outcome::none;
  Words dispatching; // those of them that only its general code serves
  Words unread;
  DriverNeeds drivers;
  std::optional<PlanVerdict> by_plan; // under --exact or --plan
};

// What has changed since an earlier release.
struct Against {
  std::vector<Change> changes; // one for each GPU
  Words unpaired;              // old files that the new release lacks
  bool loses_future = false;   // GPUs that are still to come had PTX, and have none now
  bool knows_old_bytes = false;
  std::map<Image, std::pair<Size, Size>> bytes; // before and now

  [[nodiscard]] bool is_ok() const;
};

struct Report {
  std::deque<FileReport> files;
  std::vector<Problem> errors;
  std::vector<Problem> warnings;
  std::optional<Against> against;
  Words unserved; // under a gate, the named and planned GPUs that no file serves

  [[nodiscard]] bool is_ok() const;
};

// Prints the report on the files and folders <names>, and returns the exit status.
int check_command(const Facts &facts, const Words &names, const Inquiry &inquiry, bool wants_json);

FileReport examine(const Facts &facts, Binary binary, const Inquiry &inquiry);
// For the GPUs that are named, or else for every capability that has a product.
Against compare(const Facts &facts, Release old, const Release &now, const Inquiry &inquiry);

std::string as_text(const Facts &facts, const Report &report, const Inquiry &inquiry);
Json as_json(const Report &report, const Inquiry &inquiry);

// From gencode.json, or the output of `gencode flags --format json`. Throws if it is neither.
BuildPlan load_plan(const Facts &facts, const std::string &path, Version driver);
// Whether the file <path> starts as JSON does.
bool is_json_file(const std::string &path);
// From the saved report <path>. Throws if it is none, or has errors.
Release load_release(const std::string &path);

} // namespace gencode
