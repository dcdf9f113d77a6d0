# Builds one of Gencode's programs where no compiler can be called directly. See ../build.cmake.
cmake_minimum_required(VERSION 3.22...4.4)
set(CMAKE_BUILD_TYPE Release)
set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)
project(program CXX)

find_package(Threads REQUIRED)
file(GLOB parts *.cpp)
add_executable(made ${parts})
target_include_directories(made PRIVATE src)
target_compile_features(made PRIVATE cxx_std_17)
target_link_libraries(made PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(
  made
  PROPERTIES SUFFIX .exe RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_SOURCE_DIR}>"
)
