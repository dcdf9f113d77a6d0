// Finds the smallest cure: each is applied to the model, which is then judged again. Pure.
#pragma once

#include "doctor/examine.hpp"

namespace gencode::doctor {

struct Treatment {
  std::vector<cure::Line> lines;
  Case after; // what the cure leaves
};

// <findings> are those of <given>. Each that the cure ends gets its step as its fix.
Treatment treat(const Facts &facts, const Case &given, bool is_wsl, Findings &findings);

} // namespace gencode::doctor
