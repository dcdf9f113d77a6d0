// Which GPUs a release serves, and which it has lost against an earlier one. Pure.
#pragma once

#include "judge/verdict.hpp"

namespace gencode {

// The oldest drivers that start a file, and that also compile its PTX. Either may be unknown.
struct DriverNeeds {
  Version sass;
  Version ptx;
};

DriverNeeds driver_needs(const Facts &facts, const Binary &binary);

// One file of a release, read or from a saved report.
struct Shipped {
  Binary binary;
  DriverNeeds drivers;
  // A report of 0.4.0 or earlier has no parts, so its binary has one with every image. That is true
  // only for these capabilities, which it says are served in full.
  std::optional<std::set<int>> true_for = std::nullopt;
};

using Release = std::vector<Shipped>;

// The files of two releases that go by one name.
struct Pair {
  std::vector<const Shipped *> old;
  std::vector<const Shipped *> now; // empty if those have no partner
};

// Each file of <old> is in one pair.
std::vector<Pair> paired_files(const Release &old, const Release &now);

struct Change {
  Gpu gpu;
  bool is_lost = false;
  bool is_undecided = false; // the saved report holds too little to compare
  bool is_suspect = false;   // and code is missing that it may have had
  bool is_gained = false;
  bool is_ptx_now = false;
  Words files;        // that have lost it
  Version old_driver; // both are unknown unless a newer one is needed
  Version new_driver;
};

Change compare_releases(const Facts &facts, const std::vector<Pair> &pairs, const Release &now,
                        const Gpu &gpu, Policy policy);

} // namespace gencode
