# CMake includes this as CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA while it enables CUDA, under the
# project's policies, and again in every try_compile. See before_cuda.cmake.

if(_GENCODE_USER_RULES)
  include("${_GENCODE_USER_RULES}" RESULT_VARIABLE _GENCODE_USER_RULES)
endif()

if(COMMAND _gencode_cuda_enabled)
  if(DEFINED _GENCODE_SELECTION)
    _gencode_cuda_enabled()
  endif()
elseif(CMAKE_CUDA_ARCHITECTURES AND NOT CMAKE_CUDA_COMPILE_FEATURES)
  # CMake's own compiler test, for which one arch is enough. It lists the features only afterwards,
  # so the project's checks get every arch.
  list(GET CMAKE_CUDA_ARCHITECTURES 0 CMAKE_CUDA_ARCHITECTURES)
endif()
