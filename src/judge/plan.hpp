// What a build has planned, and whether a binary holds that. Pure.
#pragma once

#include "judge/verdict.hpp"

namespace gencode {

struct PlannedSource {
  std::string file;
  std::string group; // "" outside any
  Images images;
  std::vector<int> gpus; // their numbers
};

// From the record of a source, or from the job itself for the target's own plan.
PlannedSource planned_source(const Record &record);

// The one of <sources> from which <object> was compiled, or null. CMake names an object after the
// end of its source's path, so the longest such end wins. Visual Studio leaves out the source's
// extension.
const PlannedSource *source_of(const std::string &object,
                               const std::vector<PlannedSource> &sources);

struct BuildPlan {
  Gpus gpus;
  Images images; // of code that is in no group
  // The images of each group of sources, by the name of the target's file, without lib and the
  // extension.
  std::map<std::string, std::set<Images>> targets;
};

struct PlanVerdict {
  bool is_of_plan = false; // else it is stale, or someone else's
  bool is_ok = false;
  Images missing; // from the whole file, for the target that it is most like
  Images surplus;
  Images uneven;  // under --exact, the planned images that only some of its code has
  Words unserved; // the GPUs for which some of its code has neither a planned image nor SASS
};

// For --plan.
PlanVerdict hold_to_plan(const Facts &facts, const Binary &binary, const BuildPlan &plan,
                         Policy policy);
// For --exact.
PlanVerdict hold_to_images(const Binary &binary, const Images &planned, Policy policy);

// Whether <plan> has a group with the images of <part>, and leaves that out for <gpu>.
bool is_left_out(const Facts &facts, const BuildPlan &plan, const Part &part, const Gpu &gpu);

} // namespace gencode
