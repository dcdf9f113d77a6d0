// From --for and --driver to the GPUs that a command is asked about.
#pragma once

#include "cli/bridge.hpp"
#include "cli/options.hpp"
#include "detect/detection.hpp"
#include "request/names.hpp"

namespace gencode {

struct Asked {
  Gpus gpus;
  Version driver;                     // as it was given
  Images planned;                     // by --exact
  std::optional<Detection> detection; // if the request has native
  std::string unmet;                  // a native that is not optional, and has found no GPU
};

// Throws if the request or the driver is refused.
Asked ask_about(const Facts &facts, const Options &options, const Bridge &bridge);

} // namespace gencode
