# Finds a device by name.

# Sets <out> to the records that <key> names. The project's own come first, and one with a
# built-in tag also answers to that device's other names.
function(_gencode_devices_with_key out key)
  _gencode_global(records "own_name_${key}")
  if(records STREQUAL "" AND NOT key STREQUAL "")
    _gencode_builtin_devices(records "${key}")
    if(records STREQUAL "")
      _gencode_global(records "own_short_name_${key}")
    endif()
  endif()
  set(current "")
  foreach(record IN LISTS records)
    _gencode_unpack_device(record)
    _gencode_global(own "own_tag_${device_tag}")
    if(NOT own STREQUAL "")
      set(record "${own}")
    endif()
    list(APPEND current "${record}")
  endforeach()
  list(REMOVE_DUPLICATES current)
  set(${out} "${current}" PARENT_SCOPE)
endfunction()

# Sets <out> to the record whose full tag is <name>, or to "".
function(_gencode_device_with_tag out name)
  string(TOLOWER "${name}" tag)
  _gencode_global(record "own_tag_${tag}")
  if(record STREQUAL "" AND tag MATCHES "^[a-z-]+/[-a-z0-9/.,]+$")
    string(REPLACE "." "\\." tag "${tag}")
    _gencode_data_row(record devices "${tag}")
  endif()
  set(${out} "${record}" PARENT_SCOPE)
endfunction()

# Sets <out> to the records that <name> matches as it is, or else without trailing decorations.
function(_gencode_match_devices out name)
  set(records "")
  set(
    decorations
    "mig( [0-9]+c)? [0-9]+g [0-9]+gb(\\+[a-z]+)?|[0-9]+[cq]"
    "[0-9]+ ?(g|gb|gib)|hbm[0-9]?e?|gddr[67]x?|3e"
    "sxm ?[0-9]?|pci ?e|nvl ?[0-9]*|ac|active|oem|lhr"
    "laptop|mobile|notebook|embedded|(with )?max ?q( design)?"
    "(tensor core )?gpu|generation|edition|workstation|server|superchip"
    "dev(eloper)? ?kit|nvgpu"
  )
  list(JOIN decorations "|" decorations)
  string(TOLOWER "${name}" name)
  string(REGEX REPLACE "[- _./(),:]+" " " name "${name}")
  string(STRIP "${name}" name)
  foreach(attempt RANGE 8)
    _gencode_name_key(key "${name}")
    _gencode_devices_with_key(records "${key}")
    if(NOT records STREQUAL "" OR NOT name MATCHES " (${decorations})$")
      break()
    endif()
    string(REGEX REPLACE " (${decorations})$" "" name "${name}")
  endforeach()
  set(${out} "${records}" PARENT_SCOPE)
endfunction()

# Sets <out> to one record for the <records> that the escaped <name> fits, or to "" if there are
# none. If their capabilities differ, that is an error.
function(_gencode_one_device out name records)
  set(common "${records}")
  if(records MATCHES ";")
    _gencode_merge_devices(common "${records}")
    _gencode_unpack_device(common)
    if(device_capability STREQUAL "")
      set(choices "")
      foreach(record IN LISTS records)
        _gencode_unpack_device(record)
        _gencode_add_line(choices "${device_tag}" "${device_capability}" "${device_name}")
      endforeach()
      _gencode_columns(lines "    " "${choices}")
      list(JOIN lines "\n" lines)
      set(error "\"${name}\" fits GPUs of different capabilities.\n  Use one of these tags:")
      set(error "${error}\n${lines}" PARENT_SCOPE)
    endif()
  endif()
  set(${out} "${common}" PARENT_SCOPE)
endfunction()

# Sets <out> to the record for escaped <name>, or to "". Where the name covers several boards,
# the cells in which they differ are empty.
function(_gencode_find_device out name)
  _gencode_device_with_tag(records "${name}")
  if(records STREQUAL "")
    _gencode_match_devices(records "${name}")
  endif()
  _gencode_one_device(record "${name}" "${records}")
  set(${out} "${record}" PARENT_SCOPE)
  _gencode_return_on_error()
endfunction()

# Sets <out> to every record, the project's own last.
function(_gencode_all_devices out)
  _gencode_read_data(records devices)
  _gencode_global(tags own_tags)
  foreach(tag IN LISTS tags)
    _gencode_global(own "own_tag_${tag}")
    string(REGEX REPLACE "[^a-z0-9/-]" "." pattern "${tag}")
    _gencode_data_row(builtin devices "${pattern}")
    list(REMOVE_ITEM records "${builtin}")
    list(APPEND records ${own})
  endforeach()
  set(${out} "${records}" PARENT_SCOPE)
endfunction()
