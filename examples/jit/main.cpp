// jit <major> <minor>: compiles a kernel for a GPU of that capability. A real program asks the
// driver.
#include <gencode/jit.hpp>

#include <nvrtc.h>

#include <cstdio>
#include <cstdlib>

int main(int count, char **words) {
  if (count != 3) {
    std::puts("usage: jit <major> <minor>");
    return 2;
  }
  int known = 0;
  nvrtcGetNumSupportedArchs(&known);
  std::vector<int> supported(known);
  nvrtcGetSupportedArchs(supported.data());
  const std::string arch = gencode::jit_arch(std::atoi(words[1]), std::atoi(words[2]), supported);
  if (arch.empty()) {
    std::puts("This NVRTC cannot compile for that GPU.");
    return 1;
  }

  nvrtcProgram program = nullptr;
  const char *source = "extern \"C\" __global__ void twice(int *x) { *x *= 2; }";
  nvrtcCreateProgram(&program, source, "twice.cu", 0, nullptr, nullptr);
  const std::string option = "--gpu-architecture=" + arch;
  const char *options[] = {option.c_str()};
  const nvrtcResult result = nvrtcCompileProgram(program, 1, options);
  // For sm_, load the result of nvrtcGetCUBIN. For compute_, there is only that of nvrtcGetPTX.
  std::printf("%s: %s\n", arch.c_str(), nvrtcGetErrorString(result));
  nvrtcDestroyProgram(&program);
  return result == NVRTC_SUCCESS ? 0 : 1;
}
