# Nothing here is about cross compiling: the toolchain file and the request do all of it.
cmake_minimum_required(VERSION 3.22)
project(cross LANGUAGES CXX)

find_package(Gencode REQUIRED)
gencode_select(DEFAULT jetson-agx-thor)
enable_language(CUDA)

add_library(threshold STATIC threshold.cu)
add_executable(board main.cpp)
target_link_libraries(board PRIVATE threshold)
