// What nvcc wrote during a run. Each output is read as soon as it is there, since pip and its like
// delete their build folder before they end.
#pragma once

#include "judge/facts.hpp"
#include "model/binary.hpp"

namespace gencode {

struct Output {
  Binary binary; // its name is its real path
  Words sources; // that the call compiled; none if it only linked
  bool links = false;
  std::set<int> archs; // that the call named
  bool is_declared = false;
};

// Reads the outputs of the <call> that the watcher has described, and keeps the result in the
// scratch folders of <job>'s run and of those that it runs in.
void record_outputs(const Facts &facts, const Record &job, const Record &call);

// In the order in which they were written.
std::vector<Output> recorded_outputs(const fs::path &scratch);

} // namespace gencode
