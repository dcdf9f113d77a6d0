# Cross-compiles for the Arm board that GENCODE_FOR (or GENCODE_BOARD) names: docs/toolchains.md.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)

cmake_policy(PUSH)
cmake_policy(VERSION 3.22...4.4)

# CMake reads this file twice in a configure, and again in each try_compile, which has no request.
get_property(_gencode_planned GLOBAL PROPERTY _gencode_cross_planned)
if(NOT DEFINED ENV{_GENCODE_CROSS} OR (DEFINED GENCODE_FOR AND NOT _gencode_planned))
  set_property(GLOBAL PROPERTY _gencode_cross_planned TRUE)
  if(NOT COMMAND _gencode_include)
    include("${CMAKE_CURRENT_LIST_DIR}/../../modules/core.cmake")
  endif()
  _gencode_include(cross toolchain)
  _gencode_plan_cross_build()
endif()
set(_gencode_cross "$ENV{_GENCODE_CROSS}")
list(POP_FRONT _gencode_cross _gencode_cxx _gencode_c _gencode_cpu _gencode_flags)

if(NOT CMAKE_CXX_COMPILER)
  set(CMAKE_CXX_COMPILER "${_gencode_cxx}")
endif()
if(NOT CMAKE_C_COMPILER)
  set(CMAKE_C_COMPILER "${_gencode_c}")
endif()
if(NOT CMAKE_CUDA_HOST_COMPILER)
  set(CMAKE_CUDA_HOST_COMPILER "${_gencode_cxx}")
endif()

# Not in the cached flags, so that another board in the same build folder gets its own.
if(_gencode_cpu)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:C,CXX>:-mcpu=${_gencode_cpu}>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-mcpu=${_gencode_cpu}>"
  )
endif()

# CMake needs this one while it identifies the compiler, also where the builder gives own flags.
if(_gencode_flags AND NOT DEFINED CMAKE_CUDA_FLAGS)
  unset(CUDAFLAGS) # for --warn-uninitialized
  if(NOT "$ENV{CUDAFLAGS}" MATCHES "-target-dir")
    set(ENV{CUDAFLAGS} "$ENV{CUDAFLAGS} ${_gencode_flags}")
  endif()
elseif(_gencode_flags AND NOT CMAKE_CUDA_FLAGS MATCHES "-target-dir")
  if(DEFINED CACHE{CMAKE_CUDA_FLAGS})
    set_property(CACHE CMAKE_CUDA_FLAGS PROPERTY TYPE STRING)
  endif()
  string(APPEND CMAKE_CUDA_FLAGS " ${_gencode_flags}")
endif()

foreach(_gencode_name IN ITEMS planned cross cxx c cpu flags)
  unset(_gencode_${_gencode_name})
endforeach()
cmake_policy(POP)
