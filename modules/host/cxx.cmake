# Finds a C++ compiler whose programs start on this machine, by compiling the probe with it. try_run
# would refuse C++ before project(), and has no time limit.

# Runs the command that follows in <folder>, unless the variable <log> already holds a complaint.
# Its own goes there.
function(_gencode_build_step _gencode_log folder)
  if(NOT "${${_gencode_log}}" STREQUAL "")
    return()
  endif()
  execute_process(
    COMMAND ${ARGN}
    WORKING_DIRECTORY "${folder}"
    OUTPUT_VARIABLE output
    ERROR_VARIABLE output
    RESULT_VARIABLE status
  )
  if(NOT status STREQUAL "0")
    string(REGEX MATCH "[^\n]*[Ee]rror[^\n]*(\n[^\n]+)?(\n [^\n]+)*" line "${output}")
    if(line STREQUAL "")
      string(SUBSTRING "${status} ${output}" 0 200 line)
    endif()
    string(REGEX REPLACE "[ \r\n]+" " " line "${line}")
    string(SUBSTRING "${line}" 0 500 line)
    set(${_gencode_log} "${line}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> and <out>_arguments to the C++ compiler of the <source> project, environment, path or
# cuda; "" if there is none.
function(_gencode_cxx_compiler out source)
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

# Sets <out> to whether the file <program> is there, and starts on this machine. It may be a script,
# be for another CPU, which an emulator would hide, or need a newer C++ library.
function(_gencode_starts out program)
  set(status missing)
  if(EXISTS "${program}")
    # (The CPU that an ELF header names.)
    file(READ "${program}" own OFFSET 18 LIMIT 2 HEX)
    file(READ "${CMAKE_COMMAND}" cmakes OFFSET 18 LIMIT 2 HEX)
    file(READ "${program}" magic LIMIT 2 HEX)
    if(NOT magic STREQUAL "2321" AND (NOT magic STREQUAL "7f45" OR own STREQUAL cmakes))
      execute_process(
        COMMAND "${program}" --version
        RESULT_VARIABLE status
        OUTPUT_QUIET
        ERROR_QUIET
      )
    endif()
  endif()
  string(COMPARE EQUAL "${status}" 0 starts)
  set(${out} ${starts} PARENT_SCOPE)
endfunction()

# Builds the part <name> of src/CMakeLists.txt, or all of it for "", into <folder>/bin. The command
# <compiler> may be "" for CMake's own choice. Sets <out> to the complaint, or to "".
function(_gencode_build_by_cmake out name folder compiler)
  _gencode_root(root)
  # What the user's build sets is for another program, and maybe for another machine.
  set(cmake "${CMAKE_COMMAND}" -E env)
  foreach(variable IN ITEMS CXX CXXFLAGS LDFLAGS CMAKE_TOOLCHAIN_FILE MAKEFLAGS MAKELEVEL)
    list(APPEND cmake --unset=${variable})
  endforeach()
  list(APPEND cmake "${CMAKE_COMMAND}")
  set(options -DCMAKE_BUILD_TYPE=Release -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded)
  if(NOT CMAKE_HOST_WIN32)
    list(APPEND options "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -ftree-vectorize -DNDEBUG")
  elseif(NOT compiler MATCHES "^$|cl(\\.exe)?(;|$)")
    list(APPEND options -DCMAKE_EXE_LINKER_FLAGS=-static)
  endif()
  if(NOT compiler STREQUAL "")
    string(REPLACE ";" "\\\\;" compiler "${compiler}")
    list(APPEND options "-DCMAKE_CXX_COMPILER=${compiler}")
  endif()
  _gencode_find_program(ninja ninja)
  if(CMAKE_GENERATOR MATCHES "^Visual Studio")
    # Its cl.exe works only in the environment that it sets up.
    list(APPEND options -G "${CMAKE_GENERATOR}")
  elseif(NOT ninja STREQUAL "")
    list(APPEND options -G Ninja)
  endif()
  # One compiler at a time, unless the user allows more.
  _gencode_getenv(jobs CMAKE_BUILD_PARALLEL_LEVEL)
  _gencode_getenv(make MAKEFLAGS)
  string(REGEX MATCH "[1-9][0-9]*" jobs "${jobs} ${make} 1")
  set(log "")
  _gencode_build_step(
    log "${folder}" ${cmake} -S "${root}/src" -B . -D_GENCODE_PART=${name} ${options}
  )
  _gencode_build_step(log "${folder}" ${cmake} --build . --config Release --parallel ${jobs})
  set(${out} "${log}" PARENT_SCOPE)
endfunction()

# Compiles the probe to <folder>/bin/probe.exe with the command <compiler>. Sets <out> to the
# complaint, or to "".
function(_gencode_compile_probe out folder compiler)
  _gencode_root(root)
  list(GET compiler 0 program)
  cmake_path(GET program STEM stem)
  set(options -std=c++17 -o bin/probe.exe)
  if(stem MATCHES "^(clang-)?cl$")
    set(options /nologo /std:c++17 /Febin/probe.exe)
  elseif(stem STREQUAL "nvcc")
    list(APPEND options -cudart none)
  elseif(CMAKE_HOST_WIN32)
    list(APPEND options -static)
  endif()
  if(NOT CMAKE_HOST_WIN32)
    list(APPEND options -ldl)
  endif()
  # (A copy, since nvcc hands paths to a shell.)
  file(COPY "${root}/src/programs" DESTINATION "${folder}" NO_SOURCE_PERMISSIONS)
  file(COPY "${root}/src/doctor/detect" DESTINATION "${folder}/doctor" NO_SOURCE_PERMISSIONS)
  file(MAKE_DIRECTORY "${folder}/bin")
  set(log "")
  _gencode_build_step(log "${folder}" ${compiler} programs/probe.cpp ${options})
  set(${out} "${log}" PARENT_SCOPE)
endfunction()

# Leaves a probe that starts in the file <probe>. Sets <out> to the command that has compiled it, or
# to "" if that was CMake's own choice. The sources to try follow: see _gencode_cxx_compiler.
function(_gencode_working_compiler out probe)
  set(sources ${ARGN} cmake)
  if(CMAKE_GENERATOR MATCHES "^Visual Studio")
    set(sources cmake ${ARGN})
  endif()
  set(tried "")
  string(RANDOM LENGTH 12 work)
  set(work "${probe}.${work}")
  foreach(source IN LISTS sources)
    _gencode_cxx_compiler(compiler ${source})
    set(command ${compiler} ${compiler_arguments} "")
    list(REMOVE_ITEM command "")
    file(MAKE_DIRECTORY "${work}")
    if(source STREQUAL "cmake")
      set(compiler "CMake's own choice")
      _gencode_build_by_cmake(log probe "${work}" "")
    elseif(compiler STREQUAL "")
      continue()
    else()
      _gencode_compile_probe(log "${work}" "${command}")
    endif()
    file(RENAME "${work}/bin/probe" "${work}/bin/probe.exe" RESULT renamed)
    _gencode_starts(starts "${work}/bin/probe.exe")
    if(starts)
      # Others may be waiting for it, so it gets its name only once it is known to be good.
      file(RENAME "${work}/bin/probe.exe" "${probe}" RESULT renamed)
      file(REMOVE_RECURSE "${work}")
      set(${out} "${command}" PARENT_SCOPE)
      return()
    elseif(log STREQUAL "")
      set(log "its program does not start on this machine")
    endif()
    file(REMOVE_RECURSE "${work}")
    _gencode_escape(line "\n    ${compiler}: ${log}")
    list(APPEND tried "${line}")
  endforeach()
  list(REMOVE_DUPLICATES tried)
  _gencode_fail("It needs a C++17 compiler, and tried" ${tried})
  _gencode_return_on_error()
endfunction()
