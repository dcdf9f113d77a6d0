// What a build has made, with where each unit came from, and the verdict on that. Pure.
#pragma once

#include "judge/policy.hpp"

namespace gencode {

enum class Origin {
  watched,    // nvcc was seen to compile it
  unwatched,  // its object is new, but the compile was not seen
  stale,      // its object is older than the run
  ready_made, // no object of it is in this tree
};

struct Maker {
  Origin origin = Origin::ready_made;
  std::string name; // of its source if that is known, else of its object
  std::string object;
  Size written = 0;         // when that was
  bool is_declared = false; // a CMake project has narrowed it, by gencode_sources or its like
  bool is_current = false;  // though stale, it is known to be as this request would make it
};

// A program, a library, the objects that went into none, or the bare images of one source.
struct Product {
  Words files;
  // More than one only for bare images, of which one is enough for each GPU.
  std::vector<Binary> binaries;
};

struct Build {
  std::vector<Product> products;
  std::map<UnitId, Maker> makers;
  bool is_unchanged = false; // nothing was rebuilt, so the products are what was there

  [[nodiscard]] const Maker &maker_of(const Part &part) const;
};

// What keeps a part from running.
enum class Cause {
  archs,     // its compile or its device link asked for others
  suffixes,  // the same, and for none without a suffix
  unwatched, // the same, where --force does not reach
  stale,
  ready_made,
  guard, // the source leaves a kernel out
  driver,
  unread,
};

// One product on one GPU.
struct Finding {
  const Product *product = nullptr;
  Outcome outcome = Outcome::none;
  bool is_ok = false;
  Images loaded;
  Images held;
  std::set<Cause> causes;
  Words lacking;                    // the sources, objects or kernels at fault
  std::map<UnitId, Maker> narrowed; // what is left out on purpose
  Words notes;
};

struct GpuFindings {
  Gpu gpu;
  std::vector<Finding> findings;
  Outcome outcome = Outcome::none;
  Images loaded;
  Size kernels = 0; // that the build made
  Hollow hollow;    // among those
  bool is_ok = false;
};

GpuFindings judge_build(const Facts &facts, const Build &build, const Gpu &gpu, bool allow_partial);

} // namespace gencode
