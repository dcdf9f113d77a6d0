# Everything that leans on how CMake works inside rather than on its manual. Each assumption has a
# test in tests/integration/internals.sh, which runs on every CMake version that we test.
#
# project/rules_hook.cmake loads this file alone, so it calls no other.

# Sets <out> to the help text of the cache entry GENCODE_FOR, which only the builder fills in.
function(_gencode_request_help out)
  set(${out} "The GPUs to build for, such as h100, ampere+, 8.9 or native" PARENT_SCOPE)
endfunction()

# Sets <out> to who wrote the cache entry <name>: command-line (also a preset), cmake (its default
# archs, or a project that borrows their help text), other, or "" if there is none. Sets <out>_help
# to that text. A -D entry has no type unless it is given one, and a help text that varies by
# version.
function(_gencode_cache_writer out name)
  get_property(_gencode_help CACHE ${name} PROPERTY HELPSTRING)
  get_property(_gencode_type CACHE ${name} PROPERTY TYPE)
  set(${out}_help "" PARENT_SCOPE)
  if(NOT DEFINED CACHE{${name}})
    set(${out} "" PARENT_SCOPE)
    return()
  endif()
  set(${out}_help "${_gencode_help}" PARENT_SCOPE)
  set(texts "specified on the command line|^Default GPU architectures for CUDA compilation")
  _gencode_request_help(ours)
  if(
    "${_gencode_help}" MATCHES "${texts}"
    OR "${_gencode_help}" STREQUAL ours
    OR _gencode_type STREQUAL "UNINITIALIZED"
  )
    set(${out} command-line PARENT_SCOPE)
  elseif("${_gencode_help}" STREQUAL "CUDA architectures")
    set(${out} cmake PARENT_SCOPE)
  else()
    set(${out} other PARENT_SCOPE)
  endif()
endfunction()

# Caches <value> as CMake caches its own default archs.
function(_gencode_cache_as_cmake value)
  set(CMAKE_CUDA_ARCHITECTURES "${value}" CACHE STRING "CUDA architectures")
endfunction()

# Has nvcc's default serve for each target that gets no archs, as it does once CMake has cached
# that.
function(_gencode_default_for_other_targets)
  define_property(TARGET PROPERTY CUDA_ARCHITECTURES INHERITED BRIEF_DOCS - FULL_DOCS -)
  set_property(GLOBAL PROPERTY CUDA_ARCHITECTURES OFF)
endfunction()

# Under old policies, set(... CACHE ...) on an untyped -D entry drops the normal variable that hides
# it. This gives the entry <name> a type, if there is one.
function(_gencode_keep_hidden name)
  if(DEFINED CACHE{${name}})
    set_property(CACHE ${name} PROPERTY TYPE STRING)
  endif()
endfunction()

# Sets <out> to whether CUDA has been enabled in this build folder, now or in an earlier configure.
function(_gencode_cuda_was_enabled out)
  set(${out} FALSE PARENT_SCOPE)
  if(CMAKE_CUDA_COMPILER_LOADED OR DEFINED CACHE{CMAKE_CUDA_FLAGS_RELWITHDEBINFO})
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to whether a variable_watch callback with this <file> comes from CMake identifying the
# CUDA compiler. There it judges CMAKE_CUDA_ARCHITECTURES: 3.22 compiles for every entry, and 3.24
# to 3.28 refuse suffixes. A callback may give the variable another value before it is read.
function(_gencode_is_identification out file)
  set(${out} FALSE PARENT_SCOPE)
  if(file MATCHES "/Modules/CMakeDetermineCUDACompiler\\.cmake$")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Has the function <callback> called, as variable_watch does, when a compile with which CMake
# identifies a compiler has failed. Only then does it read this variable; if that is on, it stops.
function(_gencode_watch_failed_identification callback)
  variable_watch(__compiler_id_require_success ${callback})
endfunction()

# Sets <out> to the placeholder that CMake gets there. Every toolkit from 10.0 to 13.x has it.
function(_gencode_placeholder out)
  set(${out} 75-real PARENT_SCOPE)
endfunction()

# In a try_compile, sets <out> to whether it is CMake's own test of the CUDA compiler. CMake lists
# the compiler's features only after that.
function(_gencode_is_compiler_test out)
  set(${out} TRUE PARENT_SCOPE)
  if(CMAKE_CUDA_COMPILE_FEATURES)
    set(${out} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the CUDA compiler that the builder has just named for an existing build folder, or
# to "". CMake ends this pass with the old one, deletes the cache, and configures again.
function(_gencode_incoming_compiler out)
  set(${out} "" PARENT_SCOPE)
  if(CMAKE_CUDA_COMPILER_LOADED AND DEFINED CACHE{CMAKE_CUDA_COMPILER})
    set(named "$CACHE{CMAKE_CUDA_COMPILER}")
    if(NOT named STREQUAL CMAKE_CUDA_COMPILER AND named MATCHES "^[^;]*[/\\][^;]*$")
      set(${out} "${named}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Has CMake keep the cache entry <name> with <value> if it is about to delete the cache for a new
# compiler. It keeps the pairs in this property, and drops the -D values of the same command line.
function(_gencode_outlive_cache_deletion name value)
  get_cmake_property(kept __CMAKE_DELETE_CACHE_CHANGE_VARS_)
  if(kept AND NOT value STREQUAL "" AND NOT name IN_LIST kept)
    string(REPLACE ";" "\\;" value "${value}")
    set_property(
      GLOBAL APPEND_STRING PROPERTY __CMAKE_DELETE_CACHE_CHANGE_VARS_ ";${name};${value}"
    )
  endif()
endfunction()

# Has the function <callback> called, as variable_watch does, whenever a target is made. CMake then
# reads this variable for the target's property, and nothing else reads it.
function(_gencode_watch_new_targets callback)
  variable_watch(CMAKE_CUDA_RESOLVE_DEVICE_SYMBOLS ${callback})
endfunction()

# Has the function <callback> called, as variable_watch does, for each source that FindCUDA wraps.
# It sets this variable before it writes its flags into that source's script.
function(_gencode_watch_findcuda callback)
  variable_watch(cuda_compile_to_external_module ${callback})
endfunction()

# In that callback, sets <out>_format to what is to be made (OBJ, PTX, CUBIN or FATBIN), and
# <out>_options to the name of the variable with the flags of that call alone. The variable named by
# <out>_settings has a set() of CUDA_NVCC_FLAGS_<CONFIG> for each of <out>_configurations.
function(_gencode_findcuda_state out)
  set(${out}_format "${_cuda_source_format}" PARENT_SCOPE)
  set(${out}_options CUDA_WRAP_OPTION_NVCC_FLAGS PARENT_SCOPE)
  set(${out}_settings _cuda_nvcc_flags_config PARENT_SCOPE)
  set(${out}_configurations "${CUDA_configuration_types}" PARENT_SCOPE)
endfunction()

# Sets <out> to the build folder of <target> if that is an ExternalProject, else to "". Sets
# <out>_source to its source folder unless it builds there, <out>_runs_cmake to whether it is
# configured by CMake, and <out>_stamps to the files whose absence has it configured again.
function(_gencode_external_project out target)
  foreach(name IN ITEMS BINARY_DIR SOURCE_DIR STAMP_DIR CONFIGURE_COMMAND)
    get_property(_gencode_${name} TARGET ${target} PROPERTY _EP_${name})
  endforeach()
  get_property(own_command TARGET ${target} PROPERTY _EP_CONFIGURE_COMMAND SET)
  set(${out} "${_gencode_BINARY_DIR}" PARENT_SCOPE)
  set(${out}_source "" PARENT_SCOPE)
  if(NOT "${_gencode_SOURCE_DIR}" STREQUAL "${_gencode_BINARY_DIR}")
    set(${out}_source "${_gencode_SOURCE_DIR}" PARENT_SCOPE)
  endif()
  set(${out}_runs_cmake FALSE PARENT_SCOPE)
  if(NOT own_command OR "${_gencode_CONFIGURE_COMMAND}" MATCHES "cmake(\\.exe)?;(-[^EP]|[^-])")
    set(${out}_runs_cmake TRUE PARENT_SCOPE)
  endif()
  set(stamps ".;${CMAKE_CONFIGURATION_TYPES}")
  list(TRANSFORM stamps REPLACE ".+" "${_gencode_STAMP_DIR}/\\0/${target}-configure")
  set(${out}_stamps "${stamps}" PARENT_SCOPE)
endfunction()
