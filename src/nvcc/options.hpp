// nvcc's options, from data/nvcc_options.tsv.
#pragma once

#include "base/data.hpp"

#include <map>

namespace gencode {

struct NvccOption {
  std::string name; // the long one
  bool takes_value = false;
  bool is_glued = false; // its value may follow without = or a space, as in -DX
  std::string role;      // see docs/development.md
};

class NvccOptions {
public:
  NvccOptions();

  // The option that <word> is, or null. Sets <value_start> to where its value starts in <word>, or
  // to npos if none does.
  const NvccOption *find(const std::string &word, Size &value_start) const;

private:
  std::map<std::string, NvccOption> by_name_;
};

} // namespace gencode
