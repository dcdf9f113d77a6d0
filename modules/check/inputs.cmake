# Finds the binaries in what `gencode check` was given.

# Sets <out> to a binary that stands for the escaped <binary_name> and its <binary_problem>.
function(_gencode_unreadable out binary_name binary_problem)
  set(binary_kind unreadable)
  _gencode_new(binary name kind problem)
  set(${out} ${binary} PARENT_SCOPE)
endfunction()

# Sets <out> to the binaries in the archive <path>, which lies <depth> archives deep and is shown
# as the escaped <name>. <options> are the reader's.
function(
  _gencode_binaries_in_archive
  out
  path
  name
  depth
  options
  work
)
  string(RANDOM LENGTH 8 folder)
  set(folder "${work}/${folder}")
  if(depth LESS 4)
    _gencode_unpack_archive("${path}" "${folder}")
  else()
    set(error "is past a cap: archives are nested more than 4 deep.")
  endif()
  if(error STREQUAL "")
    math(EXPR depth "${depth} + 1")
    _gencode_find_binaries(
      binaries "${folder}" "${name}" ${depth} "${options};--no-links" "${work}"
    )
  else()
    _gencode_unreadable(binaries "${name}" "${error}")
    set(error "")
  endif()
  file(REMOVE_RECURSE "${folder}")
  _gencode_return_on_error()
  set(${out} "${binaries}" PARENT_SCOPE)
endfunction()

# The same for any absolute <path>: a file, a folder or an archive.
function(
  _gencode_find_binaries
  out
  path
  name
  depth
  options
  work
)
  _gencode_escape(escaped "${path}")
  _gencode_read_binaries(found "${work}" "${options};${escaped}")
  _gencode_return_on_error()
  set(binaries "")
  foreach(binary IN LISTS found)
    _gencode_get(${binary} name kind problem)
    set(file "${path}")
    if(IS_DIRECTORY "${path}")
      _gencode_unescape(file "${escaped}/${binary_name}")
      string(REGEX REPLACE "/+$" "" folder "${name}")
      set(binary_name "${folder}/${binary_name}")
    else()
      set(binary_name "${name}")
    endif()
    if(binary_kind STREQUAL "packed")
      _gencode_binaries_in_archive(
        binary "${file}" "${binary_name}" ${depth} "${options}" "${work}"
      )
      _gencode_return_on_error()
    else()
      string(REGEX REPLACE "[^.]$" "\\0." binary_problem "${binary_problem}")
      _gencode_put(${binary} name problem)
    endif()
    list(APPEND binaries ${binary})
  endforeach()
  set(${out} "${binaries}" PARENT_SCOPE)
endfunction()

# Sets <out> to the binaries to judge for the user's escaped <name>. If there are none, it is an
# unreadable one that says why.
function(_gencode_binaries_named out name options work)
  _gencode_unescape(path "${name}")
  cmake_path(ABSOLUTE_PATH path)
  set(found "")
  set(nothing "is missing: there is no such file, or it cannot be read.")
  if(path MATCHES "\n")
    set(nothing "has a line end in its name. Rename it, or check its folder.")
  elseif(EXISTS "${path}")
    set(nothing "holds no file with CUDA code.")
    _gencode_find_binaries(found "${path}" "${name}" 0 "${options}" "${work}")
    _gencode_return_on_error()
  endif()
  set(binaries "")
  foreach(binary IN LISTS found)
    _gencode_get(${binary} name problem parts hidden sizes)
    _gencode_live_parts(binary_parts "${binary_parts}")
    _gencode_put(${binary} parts)
    if(NOT "${binary_problem}${binary_parts}${binary_hidden}" STREQUAL "")
      list(APPEND binaries ${binary})
    elseif(binary_name STREQUAL name AND binary_sizes STREQUAL "")
      set(nothing "has no CUDA code.")
    elseif(binary_name STREQUAL name)
      set(nothing "has no CUDA kernels, only empty images.")
    endif()
  endforeach()
  if(binaries STREQUAL "")
    _gencode_unreadable(binaries "${name}" "${nothing}")
  endif()
  set(${out} "${binaries}" PARENT_SCOPE)
endfunction()
