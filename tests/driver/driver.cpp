// A stand-in for libcuda.so.1, steered by the environment:
//   FAKE_GPUS     one GPU a line, as "<major>.<minor> <name>"
//   FAKE_VERSION  the driver's version; default 13000
//   FAKE_INIT     an error code for cuInit, or "crash" or "hang"
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

#include <unistd.h>

namespace {

struct Gpu {
  int major = 0;
  int minor = 0;
  std::string name;
};

std::string setting(const char *name, const char *fallback) {
  const char *value = std::getenv(name);
  return value != nullptr ? value : fallback;
}

std::vector<Gpu> visible_gpus() {
  std::vector<Gpu> all;
  std::istringstream lines(setting("FAKE_GPUS", ""));
  Gpu gpu;
  char dot = 0;
  while (lines >> gpu.major >> dot >> gpu.minor >> std::ws && std::getline(lines, gpu.name)) {
    all.push_back(gpu);
  }
  if (std::getenv("CUDA_VISIBLE_DEVICES") == nullptr) {
    return all;
  }
  std::vector<Gpu> chosen;
  std::istringstream indices(setting("CUDA_VISIBLE_DEVICES", ""));
  for (std::size_t index = 0; indices >> index && index < all.size(); indices.ignore()) {
    chosen.push_back(all[index]);
  }
  return chosen;
}

} // namespace

extern "C" {

int cuInit(unsigned) {
  const std::string mode = setting("FAKE_INIT", visible_gpus().empty() ? "100" : "0");
  if (mode == "crash") {
    std::raise(SIGSEGV);
  }
  if (mode == "hang") {
    sleep(120);
  }
  return std::stoi(mode);
}

int cuDriverGetVersion(int *version) {
  *version = std::stoi(setting("FAKE_VERSION", "13000"));
  return 0;
}

int cuDeviceGetCount(int *count) {
  *count = static_cast<int>(visible_gpus().size());
  return 0;
}

int cuDeviceGet(int *device, int ordinal) {
  *device = ordinal;
  return 0;
}

int cuDeviceGetName(char *name, int size, int device) {
  std::snprintf(name, size, "%s", visible_gpus().at(device).name.c_str());
  return 0;
}

// Other attributes are 1000 more than their own number, so that a test sees which was asked for.
int cuDeviceGetAttribute(int *value, int attribute, int device) {
  const Gpu gpu = visible_gpus().at(device);
  *value = attribute == 75 ? gpu.major : attribute == 76 ? gpu.minor : 1000 + attribute;
  return 0;
}
}
