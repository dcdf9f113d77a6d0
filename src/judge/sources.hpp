// The CUDA files of a target, and which of them an object came from.
#pragma once

#include "judge/gpu.hpp"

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

} // namespace gencode
