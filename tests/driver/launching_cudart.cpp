// A stand-in for the CUDA runtime, over the stand-in driver, for the programs of tests/gpu. Every
// kernel runs, but for those in FAKE_LAUNCHES: one a line, as "<program> <kernel> <outcome>".
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

namespace {

struct Dimensions {
  unsigned x, y, z;
};

std::map<const void *, std::string> &names() {
  static std::map<const void *, std::string> all;
  return all;
}

int sticky_error = 0;
constexpr int insufficient_driver = 35;

bool is_too_new() { return std::getenv("FAKE_RUNTIME_TOO_NEW") != nullptr; }

bool has_outcome(const void *kernel, const std::string &outcome) {
  const std::string line =
      std::string(program_invocation_short_name) + ' ' + names().at(kernel) + ' ' + outcome;
  return ('\n' + std::string(std::getenv("FAKE_LAUNCHES"))).find('\n' + line) != std::string::npos;
}

} // namespace

extern "C" {

int cuDriverGetVersion(int *version);
int cuDeviceGetAttribute(int *value, int attribute, int device);

void *__cudaRegisterFatBinary() { return &sticky_error; }
void __cudaRegisterFatBinaryEnd() {}
void __cudaUnregisterFatBinary() {}
void __cudaInitModule() {}
void __cudaPopCallConfiguration() {}
void __cudaGetKernel() {}
void __cudaLaunchKernel() {}
void __cudaRegisterFunction(void *, const void *kernel, const char *name) {
  names()[kernel] = name;
}

int cudaDriverGetVersion(int *version) { return cuDriverGetVersion(version); }
int cudaDeviceGetAttribute(int *value, int attribute, int device) {
  return is_too_new() ? insufficient_driver : cuDeviceGetAttribute(value, attribute, device);
}
int cudaMalloc(void **memory, std::size_t size) {
  *memory = std::malloc(size);
  return is_too_new() ? insufficient_driver : 0;
}
int cudaMemcpy(void *to, const void *from, std::size_t size) {
  std::memcpy(to, from, size);
  return sticky_error;
}
int cudaDeviceSynchronize() { return sticky_error; }

int cudaLaunchKernel(const void *kernel, Dimensions, Dimensions, void **arguments) {
  **static_cast<int **>(arguments[0]) = has_outcome(kernel, "idled") ? 0 : 1;
  sticky_error = has_outcome(kernel, "trapped") ? 719 : 0;
  return has_outcome(kernel, "refused") ? 209 : 0;
}
}
