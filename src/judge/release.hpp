// Which GPUs a release serves, and which it has lost against an earlier one. Pure.
#pragma once

#include "judge/policy.hpp"

namespace gencode {

// How much of a file runs on a GPU, from least to most.
enum class Extent {
  nothing,
  part,
  general_code, // its widest units, as in a library that chooses its kernels
  all,
};

struct Reach {
  Extent extent = Extent::nothing;
  bool is_by_ptx = false;
  bool lacks_only_suffixed = false; // all that does not run is built for a or f archs alone
};

// The oldest drivers that start a file, and that also compile its PTX. Either may be unknown.
struct DriverNeeds {
  Version sass;
  Version ptx;
};

DriverNeeds driver_needs(const Facts &facts, const Binary &binary);

// What a comparison needs of one file. A saved report has that too.
struct Shipped {
  std::string path;
  std::string cpu;
  Size majors = 0;            // for which its widest units are built
  std::map<int, Reach> reach; // by capability
  DriverNeeds drivers;
  std::map<std::string, Size> bytes; // by image; empty if they are not known
};

using Release = std::vector<Shipped>;

// Stands for the GPUs that are still to come.
constexpr int future_gpu = 9990;

Reach reach_of(Outcome outcome, bool dispatches, bool is_by_ptx, Allowed allowed);
Shipped as_shipped(const Facts &facts, const Binary &binary, const Gpus &gpus, Allowed allowed);

struct Change {
  Gpu gpu;
  bool is_lost = false;
  bool is_gained = false;
  bool is_ptx_now = false;
  Words files;        // of the new release, which have lost it
  Version old_driver; // both are unknown unless a newer one is needed
  Version new_driver;
};

Change compare_releases(const Facts &facts, const Release &old, const Release &now, const Gpu &gpu);

} // namespace gencode
