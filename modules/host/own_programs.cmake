# Finds our own programs: in the install, or in the user's cache.
_gencode_include(host build)

# Sets <out> to the program <name> of this install, or to "" if that was not built.
function(_gencode_installed_program out name)
  _gencode_root(root)
  _gencode_program_file(file ${name})
  _gencode_starts(ready "${root}/programs/${file}")
  set(${out} "" PARENT_SCOPE)
  if(ready)
    set(${out} "${root}/programs/${file}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the user's cache folder for our programs, or to "" if there is none.
function(_gencode_cache_path out)
  _gencode_getenv(folder XDG_CACHE_HOME)
  _gencode_getenv(local LOCALAPPDATA)
  _gencode_getenv(home HOME)
  if(NOT IS_ABSOLUTE "${folder}" AND CMAKE_HOST_WIN32)
    file(TO_CMAKE_PATH "${local}" folder)
  elseif(NOT IS_ABSOLUTE "${folder}" AND NOT home STREQUAL "")
    set(folder "${home}/.cache")
  endif()
  set(${out} "" PARENT_SCOPE)
  if(IS_ABSOLUTE "${folder}")
    cmake_host_system_information(RESULT machine QUERY OS_PLATFORM)
    set(${out} "${folder}/gencode/programs-${machine}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to that folder if it can be made and written, else to <spare>.
function(_gencode_program_cache out spare)
  _gencode_cache_path(folder)
  set(${out} "${spare}" PARENT_SCOPE)
  if(NOT folder STREQUAL "")
    # CMake's own commands would stop the script where they fail.
    execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}" ERROR_QUIET)
    execute_process(
      COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/writable"
      RESULT_VARIABLE status
      ERROR_QUIET
    )
    if(status EQUAL 0)
      set(${out} "${folder}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Sets <out> to the program <name>: the install's, or one in the user's cache, or one in <spare>.
function(_gencode_ready_program out name spare)
  _gencode_installed_program(program ${name})
  if(program STREQUAL "")
    # (A cache that cannot be written may still hold it.)
    _gencode_cache_path(folder)
    _gencode_program_file(file ${name})
    if(NOT EXISTS "${folder}/${file}")
      _gencode_program_cache(folder "${spare}")
    endif()
    _gencode_build_program(program ${name} "${folder}")
  endif()
  _gencode_return_on_error()
  set(${out} "${program}" PARENT_SCOPE)
endfunction()
