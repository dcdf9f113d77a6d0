// How we know that an object lacks a GPU on purpose, where its images do not tell.
#pragma once

#include "base/record.hpp"
#include "model/binary.hpp"

namespace gencode {

// What CMake projects have narrowed. modules/project/narrowed.cmake writes it in the build folder.
class Declarations {
public:
  bool covers(const fs::path &object);

private:
  std::map<fs::path, Record> by_build_folder_;
};

// An object that a run has compiled only for archs with a suffix looks, in the next run, like one
// that is left from another request. So it is remembered, in a folder of the user's cache.
bool was_narrowed(const fs::path &folder, const std::string &object, UnitId unit);
void remember_narrowed(const fs::path &folder, const std::string &object, UnitId unit);

} // namespace gencode
