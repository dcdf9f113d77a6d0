// The options of the commands that this program does itself.
#pragma once

#include "base/text.hpp"

#include <stdexcept>

namespace gencode {

class WrongUsage : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct Options {
  Words operands;
  std::string request; // every --for, a line for each
  std::string driver;
  std::string compiler;
  std::string catalog;
  std::string plan;
  Words old_names;
  Words kernels;
  Words planning; // the options of `gencode flags`, as CMake takes them
  bool wants_json = false;
  bool wants_sizes = false;
  bool is_exact = false;
  bool is_quick = false;
  bool is_verbose = false;
  bool allows_partial = false;
  bool allows_dispatch = false;
  bool is_just_built = false; // private: the Python package says so
};

// The <words> that follow <command>, which is check, doctor or detect. Throws WrongUsage.
Options parse_options(const std::string &command, const Words &words);

} // namespace gencode
