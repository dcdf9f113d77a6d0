// From what is installed to what is loaded: the starts, and the edges from them.
#pragma once

#include "archives/place.hpp"
#include "environment/inventory.hpp"
#include "judge/coverage.hpp"

namespace gencode {

struct Curiosity {
  const Facts &facts;
  ReadOptions whole;   // for most files
  ReadOptions headers; // for NVIDIA's, whose headers tell all
  bool is_here = false;

  [[nodiscard]] const ReadOptions &options_for(const std::string &path) const;
};

// Fills in the packages, libraries and compilers of <environment>, which has its variables.
void follow_loads(const Place &place, const Inventory &inventory, const Curiosity &curiosity,
                  Environment &environment);

} // namespace gencode
