# A project that has never heard of Gencode, with a default of its own.
cmake_minimum_required(VERSION 3.18)
project(unaware LANGUAGES CXX)

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 75 80)
endif()

add_subdirectory(gpu)
