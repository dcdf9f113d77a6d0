# What the project does with CMAKE_CUDA_ARCHITECTURES: the one value of its kind, with these fields.
#   placeholder        what CMake's identification of the compiler gets in its place
#   held               meanwhile, = and its own value
#   last_access        read; written, if the project has not read it before; rewritten; or ""
#   readers, writers   by the value, with spaces for ;, the file that last read or wrote it
#   ours               by the value, whether we have given the variable that
_gencode_declare(watch placeholder held last_access readers writers ours)

# Notes that we give an input variable the <value>, so that the project is not taken to have.
function(_gencode_note_own_value value)
  _gencode_the(watch)
  _gencode_put_entry(${watch} ours "${value}" TRUE)
endfunction()

# Starts afresh, with the placeholder <watch_placeholder>.
function(_gencode_restart_watch watch_placeholder)
  _gencode_the(watch)
  set(watch_last_access "")
  _gencode_put(${watch} placeholder last_access)
endfunction()

# A variable_watch callback for CMAKE_CUDA_ARCHITECTURES. It notes what the project does with the
# variable, and gives CMake the placeholder.
function(_gencode_watch_architectures variable access value file stack)
  if(_gencode_inside OR NOT DEFINED _GENCODE_SELECTION)
    return()
  endif()
  _gencode_is_identification(identification "${file}")
  _gencode_the(watch)
  _gencode_get(${watch} held last_access placeholder)
  if(NOT _GENCODE_SHOW_NUMBERS AND DEFINED CACHE{${variable}} AND access STREQUAL "READ_ACCESS")
    # Under old policies, a subproject's first set(... CACHE ...) drops our variable, and no later
    # one.
    _gencode_is_normal_variable(normal ${variable})
    _gencode_get(${_GENCODE_SELECTION} shown)
    if(NOT normal AND selection_shown MATCHES "([^;]+)$")
      string(REPLACE " " ";" value "${CMAKE_MATCH_1}")
      set(${variable} "${value}" PARENT_SCOPE)
    endif()
  endif()
  string(REPLACE ";" " " words "${value}")
  if(identification AND watch_held STREQUAL "" AND access STREQUAL "READ_ACCESS")
    set(watch_held "=${value}")
    _gencode_put(${watch} held)
    set(CMAKE_CUDA_ARCHITECTURES ${watch_placeholder} PARENT_SCOPE)
  elseif(NOT watch_held STREQUAL "" OR file MATCHES "/Modules/(Compiler/|Internal/|CMake)[^/]*$")
    # CMake's own doing.
  elseif(access STREQUAL "READ_ACCESS")
    set(watch_last_access read)
    _gencode_put(${watch} last_access)
    _gencode_put_entry(${watch} readers "${words}" "${file}")
  elseif(access MATCHES "MODIFIED")
    _gencode_get_entry(ours ${watch} ours "${value}")
    if(NOT ours)
      string(REGEX REPLACE ".+" "re" again "${watch_last_access}")
      set(watch_last_access ${again}written)
      _gencode_put(${watch} last_access)
      _gencode_put_entry(${watch} writers "${words}" "${file}")
    endif()
  endif()
endfunction()

# Sets <out> to the file of the project that last gave the variable the <value>, or for the <access>
# readers, that last read that; or to "".
function(_gencode_file_that_accessed out access value)
  _gencode_the(watch)
  string(REPLACE ";" " " words "${value}")
  _gencode_get_entry(file ${watch} ${access} "${words}")
  set(${out} "${file}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether the project's last access was to write the variable, and its only one.
function(_gencode_was_written_unread out)
  _gencode_the(watch)
  _gencode_get(${watch} last_access)
  string(COMPARE EQUAL "${watch_last_access}" written unread)
  set(${out} ${unread} PARENT_SCOPE)
endfunction()

# Ends the time of the placeholder. Sets <out> to = and the value that it stood for, or to "" if
# CMake has not asked.
function(_gencode_release_placeholder out)
  _gencode_the(watch)
  _gencode_get(${watch} held)
  set(${out} "${watch_held}" PARENT_SCOPE)
  set(watch_held "")
  _gencode_put(${watch} held)
endfunction()
