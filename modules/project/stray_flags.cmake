# Keeps architecture flags out of CMAKE_CUDA_FLAGS and the compiler's own arguments, where they
# would add to the plan.

# Sets <out> to the variables that hold CUDA flags for this build.
function(_gencode_flag_variables out)
  string(TOUPPER "${CMAKE_BUILD_TYPE};${CMAKE_CONFIGURATION_TYPES}" configs)
  string(REGEX MATCHALL "[^;]+" configs "${configs}")
  list(TRANSFORM configs PREPEND CMAKE_CUDA_FLAGS_)
  set(${out} CMAKE_CUDA_FLAGS ${configs} PARENT_SCOPE)
endfunction()

# Takes architecture flags out of the <variable> of this scope, which messages call <shown>. Sets
# <out> to whether there were any.
function(_gencode_strip_variable out variable shown)
  _gencode_variable(line ${variable})
  _gencode_find_arch_flags(flags "${line}")
  foreach(path IN LISTS flags_unread)
    set(text "${shown} names the options file ${path}, which cannot be read now.")
    _gencode_say_once(WARNING "${text}\n  Any arch flags in it are built on top of the plan.")
  endforeach()
  set(${out} FALSE PARENT_SCOPE)
  if(NOT flags_text STREQUAL "")
    _gencode_say_once(STATUS "took \"${flags_text}\" out of ${shown}")
    _gencode_set_outside(${variable} "${flags_rest}")
    _gencode_keep_hidden(${variable})
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Takes architecture flags out of the arguments that came with the compiler's name. CMake sets those
# anew after it has tested the compiler, so this is for the end of a directory.
function(_gencode_strip_compiler_arguments)
  _gencode_strip_variable(stripped CMAKE_CUDA_COMPILER_ARG1 "the compiler's arguments (CUDACXX)")
endfunction()

# Takes arch flags out of the environment's <name>, unless CMake has its <variable> already.
function(_gencode_strip_environment name variable)
  _gencode_find_arch_flags(flags "$ENV{${name}}")
  if(NOT flags_text STREQUAL "" AND NOT DEFINED ${variable})
    set(ENV{${name}} "${flags_rest}")
    _gencode_message(STATUS "took \"${flags_text}\" out of the environment's ${name}")
  endif()
endfunction()

# Keeps arch flags out of what CMake is about to make its compiler and CMAKE_CUDA_FLAGS from.
function(_gencode_strip_initial_flags)
  if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    _gencode_strip_environment(CUDACXX CMAKE_CUDA_COMPILER)
    _gencode_strip_environment(CUDAFLAGS CMAKE_CUDA_FLAGS)
    if(NOT DEFINED CMAKE_CUDA_FLAGS)
      _gencode_strip_variable(stripped CMAKE_CUDA_FLAGS_INIT CMAKE_CUDA_FLAGS_INIT)
    endif()
  elseif(NOT DEFINED CMAKE_CUDA_FLAGS)
    # CMake caches these for the parent too, so they stay, and a variable hides the entry.
    _gencode_variable(initial CMAKE_CUDA_FLAGS_INIT)
    set(CMAKE_CUDA_FLAGS "$ENV{CUDAFLAGS} ${initial}")
    _gencode_strip_variable(stripped CMAKE_CUDA_FLAGS "CMAKE_CUDA_FLAGS, which starts as CUDAFLAGS")
    if(stripped)
      string(STRIP "${CMAKE_CUDA_FLAGS}" flags)
      set(CMAKE_CUDA_FLAGS "${flags}" CACHE STRING "Flags used by the CUDA compiler")
    endif()
  endif()
endfunction()

# Takes architecture flags out of this scope's flag variables, and says so.
function(_gencode_strip_arch_flags selection)
  _gencode_strip_initial_flags()
  _gencode_find_arch_flags(flags "$ENV{CUDAFLAGS}")
  _gencode_flag_variables(variables)
  foreach(variable IN LISTS variables)
    set(shown ${variable})
    if(NOT flags_text STREQUAL "" AND variable STREQUAL "CMAKE_CUDA_FLAGS")
      string(APPEND shown ", which starts as the environment's CUDAFLAGS")
    endif()
    _gencode_strip_variable(stripped ${variable} "${shown}")
    if(NOT stripped)
      continue()
    endif()
    # The flags were all that this directory's earlier targets had, if their archs are OFF.
    get_directory_property(targets BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
      get_target_property(archs ${target} CUDA_ARCHITECTURES)
      if(archs STREQUAL "OFF")
        set_property(TARGET ${target} PROPERTY _GENCODE_ADOPTED TRUE)
      endif()
    endforeach()
  endforeach()
endfunction()

# Sets <out> to the architecture flags that the source directory <dir> ended with, <out>_text to
# them as written, and <out>_variable to a variable that holds some.
function(_gencode_arch_flags_of out dir)
  _gencode_flag_variables(variables)
  set(all "")
  set(text "")
  foreach(variable IN LISTS variables)
    get_directory_property(line DIRECTORY "${dir}" DEFINITION ${variable})
    _gencode_find_arch_flags(flags "${line}")
    if(NOT flags STREQUAL "")
      list(APPEND all ${flags})
      string(STRIP "${text} ${flags_text}" text)
      set(${out}_variable ${variable} PARENT_SCOPE)
    endif()
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
  set(${out}_text "${text}" PARENT_SCOPE)
endfunction()

# Reports architecture flags that came back in <dir> after gencode_select.
function(_gencode_check_stray_flags dir)
  _gencode_arch_flags_of(flags "${dir}")
  if(NOT flags STREQUAL "")
    _gencode_escape(shown "${dir}")
    set(sets "(set|APPEND|PREPEND|CONCAT)[( \t\n]+${flags_variable}[ \t\n]")
    _gencode_likely_files(files "${dir}" PACKAGES "${sets}[^)]*(code|arch)" "${sets}")
    set(text "${flags_variable} got \"${flags_text}\" after gencode_select, in ${shown}.\n")
    string(
      APPEND text "  nvcc would build those on top of the plan. They seem to come from ${files}."
    )
    string(APPEND text "\n  Remove them, or call gencode_select after the code that adds them.")
    _gencode_report_override("${text}")
  endif()
endfunction()
