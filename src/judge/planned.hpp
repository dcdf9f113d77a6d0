// Whether a binary is what a build's plan has made, each group of sources by its own images. Pure.
#pragma once

#include "judge/policy.hpp"

namespace gencode {

struct PlannedTarget {
  std::string name; // of its file, without lib and the extension; "" for any target without groups
  std::set<Images> groups;
};

struct BuildPlan {
  Gpus gpus;
  std::vector<PlannedTarget> targets;
};

struct PlanVerdict {
  bool is_of_plan = false; // else it is stale, or someone else's
  bool is_ok = false;
  Images missing; // from the whole file, for the target that it is most like
  Images surplus;
  Words unserved; // the GPUs for which some of its code has neither a planned image nor SASS
};

PlanVerdict hold_to_plan(const Facts &facts, const Binary &binary, const BuildPlan &plan,
                         Allowed allowed);

} // namespace gencode
