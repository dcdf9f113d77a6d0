# Builds our C++ programs with whatever compiler the machine has. A program is all the .cpp files of
# the folder that bears its name. try_run would refuse C++ before project(), and has no time limit.
include_guard(GLOBAL)

# Sets <out> to the file name of the program <name>, which changes with its source.
function(_gencode_program_file out name)
  _gencode_source_files(files ${name})
  _gencode_root(root)
  set(hashes "")
  foreach(file IN LISTS files)
    file(MD5 "${root}/${name}/${file}" hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(MD5 hash "${hashes}")
  if(CMAKE_HOST_WIN32)
    string(APPEND hash .exe)
  endif()
  set(${out} ${name}-${hash} PARENT_SCOPE)
endfunction()

# Sets <out> to the names of the source files of the program <name>.
function(_gencode_source_files out name)
  _gencode_root(root)
  string(REGEX REPLACE "[[*?]" "[\\0]" pattern "${root}/${name}")
  file(GLOB files RELATIVE "${root}/${name}" "${pattern}/*.?pp")
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

# Runs a command in <folder>, unless the variable <log> already holds a complaint. Its own goes
# there.
function(_gencode_build_step _gencode_log folder program)
  if(NOT "${${_gencode_log}}" STREQUAL "")
    return()
  endif()
  execute_process(
    COMMAND "${program}" ${ARGN}
    WORKING_DIRECTORY "${folder}"
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
    RESULT_VARIABLE status
  )
  if(NOT status STREQUAL "0")
    string(REGEX MATCH "[^\n]*[Ee]rror[^\n]*\n?[^\n]*" line "${output}")
    if(line STREQUAL "")
      string(SUBSTRING "${status} ${output}" 0 200 line)
    endif()
    string(REGEX REPLACE "[ \r\n]+" " " line "${line}")
    set(${_gencode_log} "${line}" PARENT_SCOPE)
  endif()
endfunction()

# Compiles <folder>/all.cpp of the program <name> to <folder>/made.exe with <compiler> and its
# <arguments>. Sets <out> to the complaint, or to "".
function(
  _gencode_compile_directly
  out
  name
  folder
  compiler
  arguments
)
  cmake_path(GET compiler STEM stem)
  set(options -std=c++17 -o made.exe)
  if(NOT name STREQUAL "probe")
    list(APPEND options -O2)
  endif()
  if(stem MATCHES "^(clang-)?cl$")
    set(
      options
      /nologo
      /std:c++17
      /EHsc
      /O2
      /Femade.exe
    )
  elseif(stem STREQUAL "nvcc")
    list(APPEND options -cudart none)
  elseif(CMAKE_HOST_WIN32)
    list(APPEND options -static)
  endif()
  if(name STREQUAL "preload")
    # It goes into every process of a build, so it must not bring a C++ library.
    list(APPEND options -shared -fPIC -fno-exceptions -Wl,--as-needed)
  elseif(NOT CMAKE_HOST_WIN32)
    list(APPEND options -ldl -lpthread)
  endif()
  set(log "")
  _gencode_build_step(log "${folder}" "${compiler}" ${arguments} all.cpp ${options})
  set(${out} "${log}" PARENT_SCOPE)
endfunction()

# The same by a CMake project. Visual Studio's cl.exe works only in the environment that it sets up.
function(_gencode_compile_by_cmake out folder)
  set(options "")
  if(CMAKE_GENERATOR)
    list(APPEND options -G "${CMAKE_GENERATOR}")
  endif()
  foreach(name IN ITEMS MAKE_PROGRAM GENERATOR_INSTANCE GENERATOR_TOOLSET)
    if(CMAKE_${name})
      list(APPEND options "-DCMAKE_${name}=${CMAKE_${name}}")
    endif()
  endforeach()
  file(COPY "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/program/CMakeLists.txt" DESTINATION "${folder}")
  set(log "")
  _gencode_build_step(log "${folder}" "${CMAKE_COMMAND}" -S . -B b ${options})
  _gencode_build_step(log "${folder}" "${CMAKE_COMMAND}" --build b --config Release)
  set(${out} "${log}" PARENT_SCOPE)
endfunction()

# Sets <out> and <out>_arguments to the C++ compiler of the <source> project, environment, path or
# cuda; "" if there is none.
function(_gencode_host_compiler out source)
  set(compiler "")
  set(compiler_arguments "")
  if(source STREQUAL "project" AND CMAKE_CXX_COMPILER AND NOT CMAKE_CROSSCOMPILING)
    set(compiler_arguments "${CMAKE_CXX_COMPILER}")
    list(POP_FRONT compiler_arguments compiler)
    if(CMAKE_CXX_COMPILER_ARG1)
      separate_arguments(compiler_arguments NATIVE_COMMAND "${CMAKE_CXX_COMPILER_ARG1}")
    endif()
  elseif(source STREQUAL "environment" AND NOT "$ENV{CXX}" STREQUAL "")
    set(more "")
    get_filename_component(compiler "$ENV{CXX}" PROGRAM PROGRAM_ARGS more)
    separate_arguments(compiler_arguments NATIVE_COMMAND "${more}")
  elseif(source STREQUAL "path")
    _gencode_find_program(compiler c++ g++ clang++ cl)
  elseif(source STREQUAL "cuda")
    _gencode_find_compiler(compiler)
  endif()
  set(${out} "${compiler}" PARENT_SCOPE)
  set(${out}_arguments "${compiler_arguments}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether <program> exists and starts here; it may be for another machine.
function(_gencode_starts out program)
  set(status missing)
  if(EXISTS "${program}" AND program MATCHES "/(probe|preload)-[^/]*$")
    set(status 0)
  elseif(EXISTS "${program}")
    execute_process(COMMAND "${program}" RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  endif()
  string(COMPARE EQUAL "${status}" 0 starts)
  set(${out} ${starts} PARENT_SCOPE)
endfunction()

# Builds the program <name> as <program> in <work>, with the first compiler that can.
function(_gencode_try_compilers name program work)
  set(sources "project;environment;path;cuda;cmake")
  if(CMAKE_GENERATOR MATCHES "^Visual Studio")
    set(sources "cmake;project;environment;path;cuda")
  endif()
  set(tried "")
  foreach(source IN LISTS sources)
    _gencode_host_compiler(compiler ${source})
    _gencode_escape(shown "${compiler}")
    if(source STREQUAL "cmake")
      set(shown "CMake's own choice")
      _gencode_compile_by_cmake(log "${work}")
    elseif(compiler STREQUAL "")
      continue()
    else()
      _gencode_compile_directly(log ${name} "${work}" "${compiler}" "${compiler_arguments}")
    endif()
    if(log STREQUAL "")
      file(RENAME "${work}/made.exe" "${program}" RESULT renamed)
      _gencode_starts(starts "${program}")
      if(starts)
        return()
      endif()
      file(REMOVE "${program}")
      set(log "its program does not start on this machine")
    endif()
    _gencode_escape(log "${log}")
    list(APPEND tried "\n    ${shown}: ${log}")
  endforeach()
  list(REMOVE_DUPLICATES tried)
  _gencode_fail(
    "Gencode's ${name} could not be built. It needs a C++17 compiler, and tried" ${tried}
  )
  _gencode_return_on_error()
endfunction()

# Sets <out> to the program <name> in <folder>, where it is built unless it is there already.
function(_gencode_build_program out name folder)
  _gencode_program_file(file ${name})
  set(program "${folder}/${file}")
  set(${out} "${program}" PARENT_SCOPE)
  _gencode_starts(ready "${program}")
  if(NOT ready)
    # The lock only saves work: the program appears by a rename.
    file(LOCK "${folder}/${name}.lock" GUARD FUNCTION TIMEOUT 300 RESULT_VARIABLE locked)
    _gencode_starts(ready "${program}")
  endif()
  if(ready)
    return()
  endif()
  string(RANDOM LENGTH 12 work)
  set(work "${folder}/${name}.${work}")
  _gencode_root(root)
  _gencode_source_files(files ${name})
  file(MAKE_DIRECTORY "${work}")
  file(COPY "${root}/${name}" DESTINATION "${work}" NO_SOURCE_PERMISSIONS)
  list(FILTER files INCLUDE REGEX "cpp$")
  string(REGEX REPLACE "([^;]+);?" "#include \"${name}/\\1\"\n" text "${files}")
  file(WRITE "${work}/all.cpp" "${text}")
  _gencode_try_compilers(${name} "${program}" "${work}")
  file(REMOVE_RECURSE "${work}")
  _gencode_return_on_error()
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
  _gencode_root(root)
  _gencode_cache_path(cache)
  _gencode_program_file(file ${name})
  foreach(folder IN ITEMS "${root}/programs" "${cache}")
    _gencode_starts(ready "${folder}/${file}")
    if(ready)
      set(${out} "${folder}/${file}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  _gencode_program_cache(folder "${spare}")
  _gencode_build_program(program ${name} "${folder}")
  _gencode_return_on_error()
  set(${out} "${program}" PARENT_SCOPE)
endfunction()
