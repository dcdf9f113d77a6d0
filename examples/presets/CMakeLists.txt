cmake_minimum_required(VERSION 3.23)
project(presets LANGUAGES CXX)

find_package(Gencode REQUIRED)
gencode_select()
enable_language(CUDA)

add_executable(app ../basic/main.cu)
