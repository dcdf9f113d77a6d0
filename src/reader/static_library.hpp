// Static libraries: ar archives of the GNU, BSD and Windows kinds, and thin ones.
#pragma once

#include "reader/bytes.hpp"

#include <vector>

namespace gencode {

struct Member {
  std::string name;
  View bytes;
  bool is_outside = false; // in a thin archive: the name is a path, and there are no bytes
};

std::vector<Member> read_static_library(const View &file);

} // namespace gencode
