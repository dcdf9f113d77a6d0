// The requests that are understood without CMake: native, capabilities, sm_ forms, and the names of
// data/names.tsv, which the CMake parser has filled in, with the words of data/decorations.tsv. A
// test holds the two parsers together.
#pragma once

#include "judge/facts.hpp"
#include "judge/gpu.hpp"

#include <optional>

namespace gencode {

// One GPU, or those of this machine.
struct Item {
  Gpu gpu; // of native, only the label
  bool is_native = false;
  bool is_optional = false;
  std::set<int> excluded; // from native, each by its newest name
};

using Items = std::vector<Item>;

// Nothing if the CMake parser must read <request>.
std::optional<Items> parse_plain_request(const std::string &request);

// Throws if <gpu> was typed as a number that no GPU has, unless that is of a major to come.
void refuse_unknown_number(const Facts &facts, const Gpu &gpu);

// The GPU that a driver calls <name>.
Gpu detected_gpu(const std::string &name, int number);

// The CUDA version of a driver that is given by that, or by its number. Throws.
Version parse_driver(const Facts &facts, const std::string &text);

} // namespace gencode
