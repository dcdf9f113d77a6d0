cmake_minimum_required(VERSION 3.22)
project(basic LANGUAGES CXX)

find_package(Gencode REQUIRED)
gencode_select(DEFAULT native FALLBACK all-major)
enable_language(CUDA)

add_executable(basic main.cu)
target_compile_features(basic PRIVATE cuda_std_17)
gencode_header(basic basic_gpus.hpp)
