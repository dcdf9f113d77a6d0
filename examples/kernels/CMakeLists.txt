cmake_minimum_required(VERSION 3.22)
project(kernels LANGUAGES CXX)

find_package(Gencode REQUIRED)
gencode_select(DEFAULT native FALLBACK a100 h100 b200 b300 thor rtx-5090 dgx-spark)
enable_language(CUDA)

add_library(tile STATIC baseline.cu dispatch.cpp)
target_compile_features(tile PUBLIC cxx_std_17 cuda_std_17)
gencode_sources(tile NAME hopper SOURCES hopper.cu REQUIRES wgmma DEFINE HAVE_HOPPER)
gencode_sources(tile NAME tmem SOURCES tmem.cu REQUIRES tcgen05 DEFINE HAVE_TMEM)
gencode_sources(tile NAME scaled SOURCES scaled.cu REQUIRES block-scale-mma DEFINE HAVE_SCALED)
gencode_header(tile tile_gpus.hpp)

add_executable(tile_demo main.cu)
target_link_libraries(tile_demo PRIVATE tile)

option(TILE_VERIFY "Fail the build if a kernel lacks a planned image" ON)
if(TILE_VERIFY)
  gencode_verify(tile)
endif()
