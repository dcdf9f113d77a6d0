# Which of the builder's inputs is the request, and what the build folder remembers of them.
#
# Cache entries, which later releases must go on reading:
#   GENCODE_REMEMBERED            <name>=<request> from the environment
#   _GENCODE_CACHED_ARCHITECTURES automatic=<value> or request=<value>; see below
include_guard(GLOBAL)

# Sets <out> to the environment variable <name>, even while we hide it from CMake.
function(_gencode_environment out name)
  get_property(value GLOBAL PROPERTY _gencode_hidden_${name})
  if(DEFINED ENV{${name}})
    set(value "$ENV{${name}}")
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether <value> is what CMake would cache by itself for this compiler.
function(_gencode_is_cmake_default out value)
  _gencode_environment(environment CUDAARCHS)
  set(${out} FALSE PARENT_SCOPE)
  if(NOT CMAKE_CUDA_COMPILER_LOADED AND NOT DEFINED CACHE{CMAKE_CUDA_FLAGS_RELWITHDEBINFO})
    # CUDA has never been enabled in this build folder.
    return()
  elseif(value STREQUAL environment)
    set(${out} TRUE PARENT_SCOPE)
  elseif(value MATCHES "^[0-9]+$")
    _gencode_compiler("")
    if(error STREQUAL "")
      list(GET cc_archs 0 lowest)
      set(flags "${CMAKE_CUDA_FLAGS} $ENV{NVCC_PREPEND_FLAGS} $ENV{NVCC_APPEND_FLAGS}")
      if(value LESS_EQUAL 52 OR value EQUAL lowest OR flags MATCHES "_${value}")
        set(${out} TRUE PARENT_SCOPE)
      endif()
    endif()
  endif()
endfunction()

# Sets <out> to the cached CMAKE_CUDA_ARCHITECTURES if CMake put it there, else to "". Projects
# borrow CMake's help string, so the value is judged too, once, when it is first seen.
function(_gencode_automatic_architectures out)
  set(${out} "" PARENT_SCOPE)
  if(NOT DEFINED CACHE{CMAKE_CUDA_ARCHITECTURES})
    return()
  endif()
  get_property(help CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
  set(value "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
  set(seen _GENCODE_CACHED_ARCHITECTURES)
  if(NOT help STREQUAL "CUDA architectures" OR ${seen} STREQUAL "request=${value}")
    return()
  elseif(NOT ${seen} STREQUAL "automatic=${value}")
    _gencode_is_cmake_default(automatic "${value}")
    if(DEFINED CACHE{${seen}} OR NOT automatic)
      set(${seen} "request=${value}" CACHE INTERNAL "")
      return()
    endif()
    set(${seen} "automatic=${value}" CACHE INTERNAL "")
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Caches what CMake would while it enables CUDA, which our placeholder keeps it from: CUDAARCHS, or
# else the compiler's default. Directories outside the selection need the entry, and without it a
# later set(... CACHE ...) would pass for the builder's request in the next configure.
function(_gencode_cache_automatic_architectures)
  if(DEFINED CACHE{CMAKE_CUDA_ARCHITECTURES})
    # Under old policies, set(... CACHE ...) on an untyped entry drops the variable that hides it.
    set_property(CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY TYPE STRING)
  elseif(NOT sel_input MATCHES "^CMAKE_CUDA_ARCHITECTURES")
    # (Not where the request may be a default "if not defined", which the entry would switch off.)
    _gencode_environment(value CUDAARCHS)
    if(NOT "${value};" MATCHES "^(([0-9]+[af]?(-real|-virtual)?;)+|all;|all-major;|native;)$")
      set(value OFF)
    endif()
    set(CMAKE_CUDA_ARCHITECTURES "${value}" CACHE STRING "CUDA architectures")
    set(_GENCODE_CACHED_ARCHITECTURES "automatic=${value}" CACHE INTERNAL "")
  endif()
endfunction()

# Adds the record source|variable|origin|text to `inputs`, unless <text> counts as unset.
# The origin is normal, cache or environment.
function(_gencode_add_input source variable origin text)
  string(REGEX REPLACE "[ \t\r\n;,\"']+" "" bare "${text}")
  string(TOLOWER "${bare}" bare)
  if(NOT bare MATCHES "^(off|false|)$")
    _gencode_escape(text "${text}")
    set(inputs ${inputs} "${source}|${variable}|${origin}|${text}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the inputs for the CMake <variable> and the environment's <name>, strongest first.
# sel_* describe the selection in force, if any.
function(_gencode_inputs_of out variable name)
  set(inputs "")
  _gencode_environment(environment ${name})
  set(automatic "")
  if(variable STREQUAL "CMAKE_CUDA_ARCHITECTURES")
    _gencode_automatic_architectures(automatic)
  endif()
  set(cached "")
  if(DEFINED CACHE{${variable}})
    set(cached "$CACHE{${variable}}")
  endif()
  if(DEFINED ${variable} AND NOT "${${variable}}" STREQUAL cached)
    string(MD5 mark "${variable}=${${variable}}")
    if(NOT mark IN_LIST sel_marks)
      # find_package(Torch) copies the environment into a variable.
      if(NOT "${${variable}}" STREQUAL environment)
        _gencode_add_input(${variable} ${variable} normal "${${variable}}")
      endif()
    elseif(sel_input MATCHES "^${variable}\\|${variable}\\|normal")
      # Our result has replaced the very variable that held the request.
      list(APPEND inputs "${sel_input}")
    endif()
  endif()
  # A hidden cache entry still counts: find_package(Torch) hides the builder's behind OFF.
  if(NOT cached STREQUAL automatic)
    _gencode_add_input(${variable} ${variable} cache "${cached}")
  endif()
  set(before "${inputs}")
  _gencode_add_input("the environment's ${name}" ${name} environment "${environment}")
  if(inputs STREQUAL before AND GENCODE_REMEMBERED MATCHES "^${name}=(.*)")
    set(source "the environment's ${name} (remembered)")
    _gencode_add_input("${source}" ${name} environment "${CMAKE_MATCH_1}")
  endif()
  set(${out} "${inputs}" PARENT_SCOPE)
endfunction()

# Sets <out> to the inputs that are set, strongest first; the project's own are not among them.
function(_gencode_builder_inputs out)
  _gencode_inputs_of(own GENCODE_FOR GENCODE_FOR)
  _gencode_inputs_of(cmake CMAKE_CUDA_ARCHITECTURES CUDAARCHS)
  _gencode_inputs_of(torch TORCH_CUDA_ARCH_LIST TORCH_CUDA_ARCH_LIST)
  list(APPEND own ${cmake} ${torch})
  set(${out} "${own}" PARENT_SCOPE)
endfunction()

# Updates the build folder's memory once <input> has been accepted. A refused request is not
# remembered, so it cannot outlive its correction.
function(_gencode_remember_input input)
  _gencode_unpack(input source variable origin text)
  if(origin STREQUAL "environment")
    _gencode_unescape(text "${text}")
    # A cache entry holds one line.
    string(REGEX REPLACE "[\r\n]+" ";" text "${text}")
    set(GENCODE_REMEMBERED "${variable}=${text}" CACHE INTERNAL "A request from the environment")
  elseif(origin STREQUAL "cache")
    unset(GENCODE_REMEMBERED CACHE)
  endif()
endfunction()
