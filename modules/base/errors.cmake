# Errors are values. A function that can fail sets `error` (escaped text) in its caller and
# returns; a public command starts with an empty `error` and raises it. Where a caller must know
# which error it is, `error_code` goes with it. No other output is implicit.

# Keeps --warn-uninitialized quiet about what may have no value. CMake looks for a variable of the
# same name even when we read the environment.
macro(_gencode_declare_optional)
  set(
    _gencode_names
    "CMAKE_MATCH_1;CMAKE_MATCH_2;CMAKE_MATCH_3;CMAKE_MATCH_4;CMAKE_MATCH_5;CMAKE_MATCH_7"
    "_GENCODE_SELECTION;CMAKE_CROSSCOMPILING"
    "CMAKE_CUDA_ARCHITECTURES;CMAKE_CUDA_COMPILER_ARG1;CMAKE_CUDA_FLAGS;CUDAToolkit_ROOT"
    "CMAKE_CUDA_COMPILER_LIBRARY_ROOT;CMAKE_BUILD_TYPE;CMAKE_CONFIGURATION_TYPES"
    "CUDACXX;CUDAFLAGS;CUDA_HOME;CUDA_PATH;CUDA_VISIBLE_DEVICES;CXX;LD_LIBRARY_PATH"
    "_GENCODE_SHOW_NUMBERS;_GENCODE_BEFORE_PROJECT;_GENCODE_USER_INCLUDE;_GENCODE_CHILD_EDITION"
    "NVCC_APPEND_FLAGS;NVCC_PREPEND_FLAGS;CMAKE_CUDA_COMPILER_VERSION;_GENCODE_CACHED_ARCHITECTURES"
  )
  foreach(_gencode_name IN LISTS _gencode_names)
    if(NOT DEFINED ${_gencode_name})
      unset(${_gencode_name})
    endif()
  endforeach()
endmacro()

# Starts a public command or a hook. CMake warns only about files under the project's own folders.
macro(_gencode_begin)
  set(error "")
  set(error_code "")
  set(_gencode_inside TRUE)
  get_property(_gencode_watched GLOBAL PROPERTY _gencode_in_project)
  if(_gencode_watched)
    _gencode_declare_optional()
  endif()
endmacro()

# Notes whether we are such files.
function(_gencode_locate)
  cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" NORMALIZE in_source)
  cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" NORMALIZE in_binary)
  if(in_source OR in_binary)
    set_property(GLOBAL PROPERTY _gencode_in_project TRUE)
  endif()
endfunction()
_gencode_locate()

# Sets `error` to the pieces of escaped text that follow.
function(_gencode_fail)
  string(REPLACE ";" "" text "${ARGN}")
  set(error "${text}" PARENT_SCOPE)
endfunction()

# Passes a callee's error on to our own caller.
macro(_gencode_return_on_error)
  if(NOT error STREQUAL "")
    set(error "${error}" PARENT_SCOPE)
    set(error_code "${error_code}" PARENT_SCOPE)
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
