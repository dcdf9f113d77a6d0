# Compiles a kernel at run time, for the GPU that is named on the command line. CUDA is not enabled.
cmake_minimum_required(VERSION 3.22)
project(jit CXX)

find_package(Gencode 0.2 REQUIRED)
find_path(
  NVRTC_INCLUDE_DIR
  nvrtc.h
  PATHS /usr/local/cuda
  PATH_SUFFIXES include targets/x86_64-linux/include
  REQUIRED
)
find_library(
  NVRTC_LIBRARY
  nvrtc
  HINTS "${NVRTC_INCLUDE_DIR}/.."
  PATH_SUFFIXES lib lib64 lib/x64
  REQUIRED
)

add_executable(jit main.cpp)
target_include_directories(jit SYSTEM PRIVATE "${NVRTC_INCLUDE_DIR}")
target_link_libraries(jit PRIVATE Gencode::jit "${NVRTC_LIBRARY}")
