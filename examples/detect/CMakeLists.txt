cmake_minimum_required(VERSION 3.22)
project(detect LANGUAGES CXX)

find_package(Gencode REQUIRED)

gencode_detect(gpu)
if(gpu_STATUS STREQUAL "ok")
  foreach(name capability IN ZIP_LISTS gpu_NAMES gpu_CAPABILITIES)
    message(STATUS "Found ${name} (${capability}), driver for CUDA ${gpu_DRIVER_VERSION}")
  endforeach()
else()
  message(STATUS "No GPU: ${gpu_MESSAGE}")
endif()

# Build for the GPUs here. On a machine without one, build for those that the team has.
gencode_add_fleet(team FOR a100 h100 rtx-4090)
gencode_select(DEFAULT native FALLBACK team)
enable_language(CUDA)

add_library(scale STATIC scale.cu)
