# Errors are values. A function that can fail sets `error` (escaped text) in its caller and
# returns; a public command starts with an empty `error` and raises it.
include_guard(GLOBAL)

# Starts a public command. unset() keeps --warn-uninitialized quiet about what may have no value;
# CMake looks for a variable of the same name even when we read the environment.
macro(_gencode_begin)
  set(error "")
  foreach(
    _gencode_name
    IN
    ITEMS
      CMAKE_MATCH_1
      CMAKE_MATCH_2
      CMAKE_MATCH_3
      CMAKE_MATCH_4
      CMAKE_CUDA_ARCHITECTURES
      CMAKE_CUDA_COMPILER_ARG1
      CMAKE_CUDA_COMPILER_LIBRARY_ROOT
      CMAKE_BUILD_TYPE
      CMAKE_CROSSCOMPILING
      CMAKE_CONFIGURATION_TYPES
      CMAKE_CUDA_FLAGS
      CMAKE_TRY_COMPILE_PLATFORM_VARIABLES
      CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA
      CUDAToolkit_ROOT
      _GENCODE_SELECTION
      CUDACXX
      CUDAFLAGS
      CUDA_PATH
      CUDA_VISIBLE_DEVICES
      CXX
      LD_LIBRARY_PATH
      NVCC_APPEND_FLAGS
      NVCC_PREPEND_FLAGS
      GENCODE_CATALOG
      GENCODE_DETECT_TIMEOUT
      GENCODE_FOR
      TORCH_CUDA_ARCH_LIST
  )
    if(NOT DEFINED ${_gencode_name})
      unset(${_gencode_name})
    endif()
  endforeach()
endmacro()

# Passes a callee's error on to our own caller.
macro(_gencode_return_on_error)
  if(NOT error STREQUAL "")
    set(error "${error}" PARENT_SCOPE)
    return()
  endif()
endmacro()

# Prints escaped <text> in the given message() mode. Indented lines are not reflowed by CMake.
function(_gencode_message mode text)
  _gencode_unescape(text "Gencode: ${text}")
  if(mode MATCHES "WARNING|ERROR")
    string(REPLACE "\n" "\n " text " ${text}")
  endif()
  message(${mode} "${text}")
endfunction()

# Stops the configure if `error` is set.
macro(_gencode_raise)
  if(NOT error STREQUAL "")
    _gencode_message(FATAL_ERROR "${error}")
  endif()
endmacro()

# Refuses what cmake_parse_arguments(PARSE_ARGV <n> arg ...) could not place, and the absence of
# any keyword named after <command>.
function(_gencode_check_arguments command)
  set(error "")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    string(REPLACE ";" " " words "${arg_UNPARSED_ARGUMENTS}")
    _gencode_escape(words "${words}")
    set(error "${command} does not know the argument \"${words}\".")
  elseif(DEFINED arg_KEYWORDS_MISSING_VALUES)
    list(JOIN arg_KEYWORDS_MISSING_VALUES " and " words)
    set(error "${command} needs a value after ${words}.")
  else()
    foreach(keyword IN LISTS ARGN)
      if("${arg_${keyword}}" STREQUAL "")
        set(error "${command} needs ${keyword} and a value for it.")
      endif()
    endforeach()
  endif()
  _gencode_raise()
endfunction()
