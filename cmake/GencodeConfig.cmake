# The entry point of find_package(Gencode). It works the same in a checkout and in an install.

if(CMAKE_VERSION VERSION_LESS 3.22)
  set(Gencode_FOUND FALSE)
  set(Gencode_NOT_FOUND_MESSAGE "Gencode needs CMake 3.22 or later, and this is ${CMAKE_VERSION}.")
  return()
endif()

# Functions keep the policies under which they are defined, whatever the caller's are.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22...4.4)
# A second copy of Gencode in one build uses the first one's commands.
if(NOT COMMAND gencode_select)
  include("${CMAKE_CURRENT_LIST_DIR}/../modules/package.cmake")
endif()
get_cmake_property(_gencode_role CMAKE_ROLE)
if(_gencode_role STREQUAL "PROJECT" AND NOT TARGET Gencode::jit)
  _gencode_root(_gencode_root)
  add_library(Gencode::jit INTERFACE IMPORTED GLOBAL)
  set_target_properties(
    Gencode::jit
    PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${_gencode_root}/include"
      INTERFACE_COMPILE_FEATURES "cxx_std_17;cuda_std_17"
  )
  unset(_gencode_root)
endif()
unset(_gencode_role)
cmake_policy(POP)
