# The device record, which has the columns of data/devices.tsv, and the search of that table. It is
# searched as one string, since a loop over its rows would cost more than all the rest of a request.

# Splits the device record in the variable <record> into device_* variables.
macro(_gencode_unpack_device record)
  _gencode_unpack(
    ${record}
    device_tag device_name device_aliases device_capability device_l2
    device_triple device_cpu device_cores device_platform
  )
endmacro()

# Sets the variable <record> to the device that the device_* variables describe.
macro(_gencode_pack_device record)
  string(
    JOIN "|" ${record} "${device_tag}" "${device_name}" "${device_aliases}" "${device_capability}"
    "${device_l2}" "${device_triple}" "${device_cpu}" "${device_cores}" "${device_platform}"
  )
endmacro()

# Sets <out> to the record of a GPU of which only the capability is known.
function(_gencode_bare_device out tag name capability)
  set(${out} "${tag}|${name}||${capability}|||||" PARENT_SCOPE)
endfunction()

# Sets <out> to <name> without letter case, punctuation and brand words.
function(_gencode_name_key out name)
  string(TOLOWER "${name}" key)
  string(REGEX REPLACE "[- _./(),:'\"]|nvidia|geforce|tesla" "" key "${key}")
  set(${out} "${key}" PARENT_SCOPE)
endfunction()

# Sets <out> to a tag as people type it: rtx-5090 for nvidia/geforce-rtx-5090. Takes lists too.
function(_gencode_short_name out tags)
  string(REGEX REPLACE "nvidia/(nvidia-|geforce-|tesla-)?" "" names "${tags}")
  set(${out} "${names}" PARENT_SCOPE)
endfunction()

# Sets <out> to the whole table as keys, a line for each row with | around each key. Plain
# replacement is many times faster than the pattern of _gencode_name_key.
function(_gencode_name_index out)
  _gencode_global(index name_index)
  if(index STREQUAL "")
    _gencode_read_data(index devices)
    string(TOLOWER "${index}" index)
    foreach(noise IN ITEMS - " " _ . / "(" ")" , : ' nvidia geforce tesla)
      string(REPLACE "${noise}" "" index "${index}")
    endforeach()
    _gencode_name_escapes()
    string(REPLACE "${escaped_bar}" "|" index "${index}")
    string(REPLACE ";" ";|" index "|${index}")
    set_property(GLOBAL PROPERTY _gencode_name_index "${index}")
  endif()
  set(${out} "${index}" PARENT_SCOPE)
endfunction()

# Sets <out> to the built-in records that have a tag, product name or alias with this <key>.
function(_gencode_builtin_devices out key)
  _gencode_global(records "builtin_${key}")
  if(NOT records STREQUAL "")
    set(${out} "${records}" PARENT_SCOPE)
    return()
  endif()
  _gencode_name_index(index)
  string(FIND "${index}" "|${key}|" at)
  set(${out} "" PARENT_SCOPE)
  set(row 0)
  set(found "")
  while(at GREATER_EQUAL 0)
    string(SUBSTRING "${index}" 0 ${at} before)
    string(REPLACE ";" "" before "${before}")
    string(LENGTH "${before}" length)
    math(EXPR row "${row} + ${at} - ${length}")
    list(APPEND found ${row})
    math(EXPR at "${at} + 1")
    string(SUBSTRING "${index}" ${at} -1 index)
    string(FIND "${index}" "|${key}|" at)
  endwhile()
  if(found STREQUAL "")
    return()
  endif()
  list(REMOVE_DUPLICATES found)
  _gencode_read_data(rows devices)
  list(GET rows ${found} rows)
  _gencode_name_escapes()
  foreach(record IN LISTS rows)
    # The key may have matched another column.
    string(REGEX MATCH "^[^|]*\\|[^|]*\\|[^|]*\\|" names "${record}")
    string(REPLACE "${escaped_bar}" "|" names "|${names}")
    _gencode_name_key(names "${names}")
    string(FIND "${names}" "|${key}|" at)
    if(at GREATER_EQUAL 0)
      list(APPEND records "${record}")
    endif()
  endforeach()
  set_property(GLOBAL PROPERTY "_gencode_builtin_${key}" "${records}")
  set(${out} "${records}" PARENT_SCOPE)
endfunction()

# Sets <out> to one record for all of <records>, in which the cells where they differ are empty.
function(_gencode_merge_devices out records)
  list(POP_FRONT records first)
  string(REPLACE "|" ";" common "${first}")
  foreach(record IN LISTS records)
    string(REPLACE "|" ";" cells "${record}")
    set(merged "")
    foreach(left right IN ZIP_LISTS common cells)
      if(NOT left STREQUAL right)
        set(left "")
      endif()
      string(APPEND merged ";${left}")
    endforeach()
    string(SUBSTRING "${merged}" 1 -1 common)
  endforeach()
  string(REPLACE ";" "|" common "${common}")
  set(${out} "${common}" PARENT_SCOPE)
endfunction()
