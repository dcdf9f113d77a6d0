# Tells the builder's cache entries from those that the project or CMake wrote. Otherwise what a
# project caches after gencode_select would pass for a request at the next configure.
#
# Cache entries, which later releases must go on reading:
#   _GENCODE_SEEN_<call>_<name>     value|help|left: the builder's value of the entry <name> as that
#                                   call saw it, a hash of the help text that it had then, and
#                                   one of the entry as the configure left it ("" if that stopped)
#   _GENCODE_CACHED_ARCHITECTURES   automatic=<value> or request=<value>; see below

# The one value of its kind: the _GENCODE_SEEN_ entries that this configure has asked for, and
# whether a selection has found GENCODE_FOR defined.
_gencode_declare(seen entries has_request_variable)

# Sets <out> to whether <value> is what CMake would cache by itself for this compiler.
function(_gencode_is_cmake_default out value)
  _gencode_environment(environment CUDAARCHS)
  _gencode_cuda_was_enabled(enabled)
  set(${out} FALSE PARENT_SCOPE)
  if(enabled AND value STREQUAL environment)
    set(${out} TRUE PARENT_SCOPE)
  elseif(enabled AND value MATCHES "^[0-9]+$")
    _gencode_compiler(compiler "")
    if(error STREQUAL "")
      _gencode_get(${compiler} archs)
      list(GET compiler_archs 0 lowest)
      set(flags "${CMAKE_CUDA_FLAGS} $ENV{NVCC_PREPEND_FLAGS} $ENV{NVCC_APPEND_FLAGS}")
      string(APPEND flags " ${CMAKE_CUDA_COMPILER_ARG1}")
      if(value LESS_EQUAL 52 OR value EQUAL lowest OR flags MATCHES "_${value}|-optf|options-file")
        set(${out} TRUE PARENT_SCOPE)
      endif()
    endif()
  endif()
endfunction()

# Sets <out> to the cached CMAKE_CUDA_ARCHITECTURES if CMake put it there, else to "". Projects
# borrow CMake's help string, so the value is judged too, once, when it is first seen.
function(_gencode_automatic_architectures out)
  set(${out} "" PARENT_SCOPE)
  _gencode_cache_writer(writer CMAKE_CUDA_ARCHITECTURES)
  if(NOT writer STREQUAL "cmake")
    return()
  endif()
  set(value "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
  _gencode_variable(seen _GENCODE_CACHED_ARCHITECTURES)
  if(seen STREQUAL "request=${value}")
    return()
  elseif(NOT seen STREQUAL "automatic=${value}")
    _gencode_is_cmake_default(automatic "${value}")
    if(NOT seen STREQUAL "" OR NOT automatic)
      set(_GENCODE_CACHED_ARCHITECTURES "request=${value}" CACHE INTERNAL "")
      return()
    endif()
    set(_GENCODE_CACHED_ARCHITECTURES "automatic=${value}" CACHE INTERNAL "")
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Takes away the OFF that releases up to 0.4 cached for every selection.
function(_gencode_uncache_off)
  _gencode_automatic_architectures(value)
  if(value STREQUAL "OFF")
    unset(CMAKE_CUDA_ARCHITECTURES CACHE)
    unset(_GENCODE_CACHED_ARCHITECTURES CACHE)
  endif()
endfunction()

# Sets <out> to the cache entry <name> on one line, <out>_writer as _gencode_cache_writer does,
# <out>_help to a hash of its help text, and <out>_mark to one of all that.
function(_gencode_cache_entry out name)
  _gencode_cache_writer(writer ${name})
  set(value "")
  if(NOT writer STREQUAL "")
    # The cache file keeps only the first line, and no trailing space.
    string(REGEX REPLACE "[\r\n]+" ";" value "$CACHE{${name}}")
    string(STRIP "${value}" value)
  endif()
  string(REGEX REPLACE "[ \n]" "" help "${writer}${writer_help}")
  string(MD5 help "${help}")
  string(MD5 mark "${help}${value}")
  set(${out} "${value}" PARENT_SCOPE)
  set(${out}_writer "${writer}" PARENT_SCOPE)
  set(${out}_help ${help} PARENT_SCOPE)
  set(${out}_mark ${mark} PARENT_SCOPE)
endfunction()

# Sets <out> to what the builder has in the cache entry <name>, as the <call> sees it. That is its
# value at the first asking, unless it is still as the project left it in the last configure.
function(_gencode_builders_entry out name call)
  set(entry _GENCODE_SEEN_${call}_${name})
  _gencode_the(seen)
  _gencode_get(${seen} entries)
  if(name STREQUAL "GENCODE_FOR" AND DEFINED GENCODE_FOR)
    _gencode_append(${seen} has_request_variable TRUE)
  endif()
  _gencode_variable(record ${entry})
  _gencode_unpack(record value help left)
  if(NOT entry IN_LIST seen_entries)
    _gencode_cache_entry(now ${name})
    if(now_mark STREQUAL left)
      set(changed FALSE)
    elseif(left STREQUAL "" AND NOT record STREQUAL "" AND now_writer MATCHES "other|cmake")
      # The project's entries of an unfinished configure are known only by their help text.
      string(COMPARE EQUAL ${now_help} "${help}" changed)
    else()
      set(changed TRUE)
    endif()
    if(changed)
      set(automatic "")
      if(name STREQUAL "CMAKE_CUDA_ARCHITECTURES")
        _gencode_automatic_architectures(automatic)
      endif()
      if(now STREQUAL automatic)
        set(now "")
      endif()
      _gencode_escape(value "${now}")
      set(help ${now_help})
    endif()
    set(${entry} "${value}|${help}|" CACHE INTERNAL "")
    _gencode_append(${seen} entries ${entry})
  endif()
  _gencode_unescape(value "${value}")
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Sets <out> to the variable <name> if it is a normal one, else as _gencode_builders_entry does.
function(_gencode_builders_value out name call)
  _gencode_builders_entry(value ${name} ${call})
  _gencode_is_normal_variable(normal ${name})
  if(normal)
    set(value "${${name}}")
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Has the builder's choices outlive the cache, if CMake is about to delete that for a new compiler.
function(_gencode_save_choices)
  _gencode_the(seen)
  _gencode_get(${seen} entries)
  foreach(entry IN LISTS seen_entries)
    string(REGEX REPLACE "^_GENCODE_SEEN_[^_]+_" "" name ${entry})
    _gencode_unpack(${entry} value)
    _gencode_unescape(value "${value}")
    _gencode_outlive_cache_deletion(${name} "${value}")
  endforeach()
  _gencode_property(names DIRECTORY PROPERTY CACHE_VARIABLES)
  list(FILTER names INCLUDE REGEX "^GENCODE_|^CMAKE_(PROJECT_INCLUDE_BEFORE|TOOLCHAIN_FILE)$")
  foreach(name IN LISTS names)
    set(value "$CACHE{${name}}")
    if(
      NOT ";${seen_entries};" MATCHES "_${name};"
      AND (name MATCHES "^G" OR value MATCHES "[Gg]encode")
    )
      _gencode_outlive_cache_deletion(${name} "${value}")
    endif()
  endforeach()
endfunction()

# Lists GENCODE_FOR among the project's options. An empty entry would switch off a default "if not
# defined", so there is none where a selection has found the variable set.
function(_gencode_list_request_option)
  _gencode_the(seen)
  _gencode_get(${seen} has_request_variable)
  _gencode_request_help(help)
  _gencode_property(type CACHE GENCODE_FOR PROPERTY TYPE)
  if(type STREQUAL "UNINITIALIZED" OR NOT (seen_has_request_variable OR DEFINED GENCODE_FOR))
    set(GENCODE_FOR "" CACHE STRING "${help}")
  endif()
endfunction()

# Notes how the configure leaves the entries that were asked for.
function(_gencode_close_cache)
  _gencode_list_request_option()
  _gencode_save_choices()
  _gencode_the(seen)
  _gencode_get(${seen} entries)
  foreach(entry IN LISTS seen_entries)
    string(REGEX REPLACE "^_GENCODE_SEEN_[^_]+_" "" name ${entry})
    _gencode_cache_entry(now ${name})
    set(${entry} "${${entry}}${now_mark}" CACHE INTERNAL "")
  endforeach()
endfunction()
