// The GPUs of this machine. The driver is asked in a child process, since it may hang or crash.
#pragma once

#include "binary/version.hpp"

namespace gencode {

struct DetectedGpu {
  std::string name;
  int number = 0;
  std::vector<Size> limits; // in the probe's order
};

struct Detection {
  std::string status; // ok, or one of data/detection.tsv
  std::string message;
  std::string cure;
  bool is_hidden = false; // by CUDA_VISIBLE_DEVICES, maybe
  Version driver;
  std::vector<DetectedGpu> gpus;
};

Detection detect();

// gencode detect. Returns the exit status.
int detect_command(bool wants_json);

} // namespace gencode
