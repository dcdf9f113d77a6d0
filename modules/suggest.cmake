# The nearest names to one that is unknown.
include_guard(GLOBAL)

# Sets <out> to a pattern for the words that are one slip of the finger away from <key>.
function(_gencode_one_slip_pattern out key)
  string(LENGTH "${key}" length)
  set(patterns "${key}.")
  math(EXPR last "${length} - 1")
  foreach(at RANGE ${last})
    string(SUBSTRING "${key}" 0 ${at} head)
    string(SUBSTRING "${key}" ${at} -1 rest)
    string(REGEX MATCH "^(.)(.?)(.*)" rest "${rest}")
    list(
      APPEND patterns
      "${head}.?${CMAKE_MATCH_2}${CMAKE_MATCH_3}"
      "${head}.${rest}"
      "${head}${CMAKE_MATCH_2}${CMAKE_MATCH_1}${CMAKE_MATCH_3}"
    )
  endforeach()
  list(JOIN patterns "|" patterns)
  set(${out} "^(${patterns})$" PARENT_SCOPE)
endfunction()

# Sets <out> to at most four of <names>: those one slip from <word>, else those that contain it,
# else those that share the most pairs of letters with it.
function(_gencode_nearest out word names)
  set(${out} "" PARENT_SCOPE)
  _gencode_name_key(key "${word}")
  string(REGEX REPLACE "%.|[^a-z0-9]" "" key "${key}")
  string(LENGTH "${key}" length)
  if(length LESS 2 OR length GREATER 40 OR word MATCHES "^[0-9]+\\.")
    return()
  endif()
  _gencode_one_slip_pattern(one_slip "${key}")
  string(SUBSTRING "${key}" 1 -1 shifted)
  string(REGEX MATCHALL ".." pairs "${key}")
  string(REGEX MATCHALL ".." odd_pairs "${shifted}")
  list(APPEND pairs ${odd_pairs})
  _gencode_name_key(keys "${names}")
  set(ranked "")
  foreach(name name_key IN ZIP_LISTS names keys)
    string(LENGTH "${name_key}" name_length)
    set(shared 0)
    foreach(pair IN LISTS pairs)
      if(name_key MATCHES "${pair}")
        math(EXPR shared "${shared} + 1")
      endif()
    endforeach()
    math(EXPR score "200 * ${shared} / (${length} + ${name_length})")
    if(name_key MATCHES "${one_slip}")
      list(APPEND ranked "3.${score}|${name}")
    elseif(length GREATER 3 AND name_key MATCHES "${key}")
      list(APPEND ranked "2.${score}|${name}")
    elseif(score GREATER_EQUAL 45)
      list(APPEND ranked "1.${score}|${name}")
    endif()
  endforeach()
  list(SORT ranked COMPARE NATURAL ORDER DESCENDING)
  if(ranked MATCHES "^([0-9])")
    list(FILTER ranked INCLUDE REGEX "^${CMAKE_MATCH_1}")
    list(SUBLIST ranked 0 4 ranked)
    list(TRANSFORM ranked REPLACE "[0-9.]+\\|" "")
    set(${out} "${ranked}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the advice for a <word> that names nothing.
function(_gencode_name_advice out word)
  _gencode_all_devices(records)
  _gencode_read_data(generations architectures)
  list(TRANSFORM generations REPLACE "^[0-9]+\\|([a-z]+).*" "\\1")
  list(TRANSFORM records REPLACE "^([^|]*)\\|[^|]*\\|([^|]*).*" "\\1%5\\2")
  string(REPLACE "%5" ";" names "${records}")
  _gencode_short_name(names "${names}")
  get_property(fleets GLOBAL PROPERTY _gencode_fleet_names)
  set(
    names
    ${names}
    ${fleets}
    ${generations}
    native
    all
    all-major
  )
  list(REMOVE_DUPLICATES names)
  _gencode_nearest(nearest "${word}" "${names}")
  set(advice "`gencode devices` lists the names. A capability such as 8.6 works too.")
  if(NOT nearest STREQUAL "")
    list(JOIN nearest ", " nearest)
    set(advice "Nearest names: ${nearest}.\n  ${advice}")
  endif()
  set(${out} "${advice}" PARENT_SCOPE)
endfunction()
