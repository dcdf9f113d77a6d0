// The verdict on a build's products, for one GPU. Pure.
#pragma once

#include "judge/policy.hpp"
#include "products/trace.hpp"

namespace gencode {

// What keeps a part from running.
enum class Cause {
  archs,     // its compile or its device link asked for others
  suffixes,  // the same, and for none without a suffix
  unwatched, // the same, where --force does not reach
  kept,
  ready_made,
  guard, // the source leaves a kernel out
  driver,
  unread,
};

// One product on one GPU.
struct ProductVerdict {
  const Product *product = nullptr;
  Outcome outcome = Outcome::none;
  bool is_ok = false;
  Images loaded;
  Images held;
  std::set<Cause> causes;
  Words lacking;  // the sources, objects or kernels at fault
  Words narrowed; // the sources that are left out on purpose
  Words notes;
};

struct BuildVerdict {
  Gpu gpu;
  std::vector<ProductVerdict> products;
  Outcome outcome = Outcome::none;
  Images loaded;
  Size kernels = 0; // that the build made
  Hollow hollow;    // among those
  bool is_ok = false;
};

// <lowest> is the arch that the variables for a single one have been given.
BuildVerdict judge_build(const Facts &facts, const Build &build, const Gpu &gpu, int lowest,
                         bool allow_partial);

} // namespace gencode
