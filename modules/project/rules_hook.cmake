# CMake includes this as CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA while it enables CUDA, under the
# project's policies, and again in every try_compile. See before_cuda.cmake.

if(COMMAND _gencode_cuda_identified)
  _gencode_cuda_identified()
endif()

if(_GENCODE_USER_RULES)
  include("${_GENCODE_USER_RULES}" RESULT_VARIABLE _GENCODE_USER_RULES)
endif()

if(COMMAND _gencode_cuda_enabled)
  if(DEFINED _GENCODE_SELECTION)
    _gencode_cuda_enabled()
  endif()
elseif(CMAKE_CUDA_ARCHITECTURES)
  # One arch is enough for CMake's own compiler test. The project's checks get them all.
  include("${CMAKE_CURRENT_LIST_DIR}/../base/cmake_internals.cmake")
  _gencode_is_compiler_test(_gencode_test)
  if(_gencode_test)
    list(GET CMAKE_CUDA_ARCHITECTURES 0 CMAKE_CUDA_ARCHITECTURES)
  endif()
endif()
