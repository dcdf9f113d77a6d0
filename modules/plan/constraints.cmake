# What some code can be built for.
#
# A constraint is the record kind|name|entries, and all those of the options must hold. Its kind is
# SUPPORTS, REQUIRES or EXCEPT. Its entries, joined by spaces, are
#   90a   that capability            80    its major from its minor up
#   100f  its family from there up   80+   everything from it up
#   107=f, 107=a, 107=, 107=x        the assembler's answer for 107: that suffix, none, or never
#   120av  in SUPPORTS, beside 120a: PTX is to get that suffix too
#   120v  in EXCEPT: the PTX of 120 for later GPUs, which another group has
# Suffixes are ranked 0 (plain), 1 (f) and 2 (a).

# Splits the constraint in the variable <constraint> into constraint_* variables.
macro(_gencode_unpack_constraint constraint)
  _gencode_unpack(${constraint} constraint_kind constraint_name constraint_entries)
endmacro()

# Sets <out> to a constraint with the list <entries>.
function(_gencode_constraint out kind name entries)
  list(JOIN entries " " entries)
  set(${out} "${kind}|${name}|${entries}" PARENT_SCOPE)
endfunction()

# Sets <out> to those of <constraints> that are of <kind>.
function(_gencode_constraints_of_kind out kind constraints)
  list(FILTER constraints INCLUDE REGEX "^${kind}\\|")
  set(${out} "${constraints}" PARENT_SCOPE)
endfunction()

# Sets <out> to the entries of an EXCEPT for the GPUs that the <rows> of another plan serve.
function(_gencode_entries_of_rows out rows)
  set(entries "")
  foreach(row IN LISTS rows)
    _gencode_unpack_row(row)
    list(APPEND entries ${row_number}a)
    if(row_image MATCHES "^[0-9]+-virtual")
      list(APPEND entries ${row_number}v)
    endif()
  endforeach()
  list(REMOVE_DUPLICATES entries)
  set(${out} "${entries}" PARENT_SCOPE)
endfunction()

# Sets <out> to the list of entries for the user's <text> after <keyword>.
function(_gencode_supports_entries out text keyword)
  _gencode_parse_required(items "${text}" ${keyword})
  _gencode_return_on_error()
  set(entries "")
  foreach(item IN LISTS items)
    _gencode_unpack_item(item)
    if(item_kind STREQUAL "image")
      string(REGEX REPLACE "([0-9])-virtual" "\\1+" entry "${item_value}")
      string(REGEX REPLACE "-.*" "" entry "${entry}")
      if(item_value MATCHES "[af]-virtual" AND keyword STREQUAL "SUPPORTS")
        list(APPEND entry ${entry}v)
      endif()
    elseif(item_kind STREQUAL "device")
      _gencode_default_arch(entry ${item_value})
      if(item_marks MATCHES "p")
        list(APPEND entry ${item_value}+)
      endif()
    elseif(item_kind STREQUAL "generation")
      _gencode_generation_members(entry "${item}")
      if(item_marks MATCHES "p")
        list(TRANSFORM entry APPEND +)
      endif()
    elseif(item_kind STREQUAL "range")
      _gencode_range_members(entry "${item}" "")
      list(GET entry 0 entry)
      list(APPEND entry ${entry}+)
    elseif(item_kind STREQUAL "note")
      continue()
    else()
      _gencode_fail(
        "${keyword} cannot take \"${item_label}\": it describes the code, not the build."
        "\n  Name what the code compiles for, as in 9.0a, 10.0f or 8.0+PTX."
      )
    endif()
    _gencode_return_on_error()
    string(REGEX MATCHALL "[0-9]+" excluded "${item_without}")
    foreach(number IN LISTS excluded)
      _gencode_other_name(other ${number})
      string(REGEX REPLACE "[0-9]+" "\\0=x" never "${number};${other}")
      list(APPEND entry ${never})
    endforeach()
    list(APPEND entries ${entry})
  endforeach()
  set(${out} "${entries}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether <entry> matches the capability <number>, as <compiler> names it.
function(_gencode_entry_matches out entry number compiler)
  string(REGEX MATCH "^([0-9]+)(.?)" entry "${entry}")
  set(base ${CMAKE_MATCH_1})
  set(reach "${CMAKE_MATCH_2}")
  if(reach STREQUAL "+")
    _gencode_compiler_name(base ${base} ${compiler})
    _gencode_serves(matches ${base}-virtual ${number})
  else()
    # By its newest name Thor is in a major of its own, whatever the toolkit.
    _gencode_newest_name(base ${base})
    _gencode_newest_name(number ${number})
    _gencode_serves(matches ${base}${reach}-real ${number})
    # Source code, unlike SASS, also carries over to the Tegra part of its major.
    string(REGEX REPLACE ".$" "9" last "${base}")
    if(reach STREQUAL "" AND number GREATER base AND number LESS_EQUAL last)
      set(matches TRUE)
    endif()
  endif()
  set(${out} ${matches} PARENT_SCOPE)
endfunction()

# Sets <out> to the sorted ranks of the <entries> that allow code for <base> on the GPU <number>.
function(
  _gencode_matching_ranks
  out
  entries
  base
  number
  compiler
)
  set(suffixes "")
  if(" ${entries}" MATCHES " ${number}=(x)" OR " ${entries}" MATCHES " ${base}=([afx]?)")
    set(suffixes "<${CMAKE_MATCH_1}>")
  else()
    string(REPLACE " " ";" entries "${entries}")
    list(FILTER entries EXCLUDE REGEX "[=v]")
    foreach(entry IN LISTS entries)
      _gencode_entry_matches(matches ${entry} ${base} ${compiler})
      if(matches AND NOT number EQUAL base)
        _gencode_entry_matches(matches ${entry} ${number} ${compiler})
      endif()
      if(matches)
        string(REGEX REPLACE "[0-9+]" "" suffix "${entry}")
        string(APPEND suffixes "<${suffix}>")
      endif()
    endforeach()
  endif()
  set(ranks "")
  set(rank 0)
  foreach(suffix IN ITEMS "" f a)
    if(suffixes MATCHES "<${suffix}>")
      list(APPEND ranks ${rank})
    endif()
    math(EXPR rank "${rank} + 1")
  endforeach()
  set(${out} "${ranks}" PARENT_SCOPE)
endfunction()

# Sets <out>_least to the rank that code for <base> needs on the GPU <number>, and <out>_best to
# the rank that SUPPORTS asks for. If one of <constraints> rules the GPU out, <out>_why names it.
function(
  _gencode_needed_rank
  out
  base
  number
  constraints
  compiler
)
  set(least 0)
  set(best 0)
  set(why "")
  foreach(constraint IN LISTS constraints)
    _gencode_unpack_constraint(constraint)
    if(constraint_kind STREQUAL "EXCEPT")
      continue()
    endif()
    _gencode_matching_ranks(ranks "${constraint_entries}" ${base} ${number} ${compiler})
    if(ranks STREQUAL "")
      set(why "not in SUPPORTS")
      if(constraint_kind STREQUAL "REQUIRES")
        set(why "no ${constraint_name} in sm_${base}")
      endif()
      if(constraint_entries STREQUAL "")
        set(why "${constraint_name}")
      endif()
      break()
    endif()
    list(GET ranks 0 lowest)
    if(lowest GREATER least)
      set(least ${lowest})
    endif()
    if(constraint_kind STREQUAL "SUPPORTS")
      list(GET ranks -1 best)
    endif()
  endforeach()
  set(${out}_least ${least} PARENT_SCOPE)
  set(${out}_best ${best} PARENT_SCOPE)
  set(${out}_why "${why}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether an EXCEPT among <constraints> takes <image> away from the GPU <number>. PTX
# for later GPUs goes only where the other code, being plain, has that PTX too.
function(
  _gencode_is_excepted
  out
  image
  number
  constraints
  compiler
)
  _gencode_constraints_of_kind(constraints EXCEPT "${constraints}")
  set(${out} FALSE PARENT_SCOPE)
  foreach(constraint IN LISTS constraints)
    _gencode_unpack_constraint(constraint)
    _gencode_matching_ranks(ranks "${constraint_entries}" ${number} ${number} ${compiler})
    if(NOT image STREQUAL "${number}-virtual" AND NOT ranks STREQUAL "")
      set(${out} TRUE PARENT_SCOPE)
    elseif("0" IN_LIST ranks OR " ${constraint_entries}" MATCHES " ${number}v")
      set(${out} TRUE PARENT_SCOPE)
    endif()
  endforeach()
endfunction()
