# Finds a device by name.
#
# What the user has added is the one value of the kind catalog, which request/own.cmake fills.
#   tags, fleet_names    in the order in which they were added
#   devices              by its tag, the record of a device
#   names, short_names   by its key, the records that a name or the end of a tag stands for
#   fleets               by its key, the items of a fleet
#   tables               by its path, whether a table has been read
_gencode_declare(catalog tags fleet_names devices names short_names fleets tables)

# Sets <out> to whether the built-in meaning of <key> comes before a user's: see data/reserved.txt.
function(_gencode_is_reserved out key)
  _gencode_global(keys reserved_keys)
  if(keys STREQUAL "")
    _gencode_root(root)
    file(STRINGS "${root}/data/reserved.txt" keys REGEX "^[^#]")
    string(REPLACE " " ";" keys "${keys}")
    set_property(GLOBAL PROPERTY _gencode_reserved_keys "${keys}")
  endif()
  set(${out} FALSE PARENT_SCOPE)
  if(key IN_LIST keys)
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the records that <key> names. The project's own come first, and one with a
# built-in tag also answers to that device's other names.
function(_gencode_devices_with_key out key)
  _gencode_the(catalog)
  _gencode_get(${catalog} tags)
  if(catalog_tags STREQUAL "" AND NOT key STREQUAL "")
    _gencode_builtin_devices(records "${key}")
    set(${out} "${records}" PARENT_SCOPE)
    return()
  endif()
  _gencode_get_entry(records ${catalog} names "${key}")
  if(records STREQUAL "" AND NOT key STREQUAL "")
    _gencode_get_entry(records ${catalog} short_names "${key}")
    set(reserved TRUE)
    if(NOT records STREQUAL "")
      _gencode_is_reserved(reserved "${key}")
    endif()
    if(reserved)
      _gencode_builtin_devices(records "${key}")
    endif()
  endif()
  set(current "")
  foreach(record IN LISTS records)
    _gencode_unpack_device(record)
    _gencode_get_entry(own ${catalog} devices "${device_tag}")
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
  _gencode_the(catalog)
  string(TOLOWER "${name}" tag)
  _gencode_get_entry(record ${catalog} devices "${tag}")
  if(record STREQUAL "" AND tag MATCHES "^[a-z-]+/[-a-z0-9/.,]+$")
    string(REPLACE "." "\\." tag "${tag}")
    _gencode_data_row(record devices "${tag}")
  endif()
  set(${out} "${record}" PARENT_SCOPE)
endfunction()

# The words that say nothing about the chip at the end of a name. A pattern has at most nine groups.
set_property(
  GLOBAL
  PROPERTY
  _gencode_decorations
  "mig|[0-9]+g [0-9]+gb\\+[a-z]+|([1-7] )?[0-9]+[cqb]|[1-6]?[0-9]a|dc|shared"
  "[0-9]+ ?gi?b|[0-9]+ ?g|hbm[0-9]?e?|gddr[67]x?|3e"
  "sxm ?[0-9]?|pci ?e|nvl ?[0-9]*|ac|active|oem|lhr|lite hash rate|dgxs|fhhl|cnx"
  "lc|liquid cooled|passive|oc|fe|founders|graphics card|graphics|accelerator"
  "laptop|mobile|notebook|embedded|(with )?max ?q( design)?"
  "refresh|rev [0-9a]+|engineering sample|converged accelerator|vws|prod"
  "(tensor core )?gpu|generation|edition|workstation|server|(grace [a-z]+ )?superchip"
  "engineering reference|reference|dev(eloper)? ?kit( super)?|nvgpu"
)

# Sets <out> to the records for <name> (lower case, with spaces between its words) as it is, or else
# without decorations. Sets <out>_key to the key that matched, and <out>_dropped if any had to go.
function(_gencode_match_decorated out name)
  get_property(decorations GLOBAL PROPERTY _gencode_decorations)
  string(REPLACE ";" "|" decorations " (${decorations})$")
  foreach(attempt RANGE 9)
    _gencode_name_key(key "${name}")
    _gencode_devices_with_key(records "${key}")
    if(records STREQUAL "" AND key MATCHES "^[0-9]")
      _gencode_model_devices(records "${key}")
    endif()
    if(NOT records STREQUAL "")
      set(${out}_dropped ${attempt} PARENT_SCOPE)
      break()
    elseif(name MATCHES "${decorations}")
      string(REPLACE "${CMAKE_MATCH_0};" "" name "${name};")
    elseif(name MATCHES "^(nvidia )?(corporation|grid|hgx|dgx station|dgx) (.+)")
      set(name "${CMAKE_MATCH_3}")
    elseif(name MATCHES "^(.*) [0-9]+ core [a-z]+ rtx$")
      set(name "${CMAKE_MATCH_1}")
    elseif(name MATCHES "^(.*rtx pro) server ([0-9]+)$")
      set(name "${CMAKE_MATCH_1} ${CMAKE_MATCH_2} blackwell server")
    elseif(name MATCHES "^(.*) [0-9]+ ?gb( (blackwell|ada))$")
      set(name "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    else()
      break()
    endif()
  endforeach()
  set(${out} "${records}" PARENT_SCOPE)
  set(${out}_key "${key}" PARENT_SCOPE)
endfunction()

# Sets <out> to the device that the escaped <name> is a wrong name for, or to "".
function(_gencode_lookalike out name)
  _gencode_name_key(key "${name}")
  _gencode_rows_matching(row lookalikes 0 "${key}")
  _gencode_unpack(row pattern meant)
  set(${out} "${meant}" PARENT_SCOPE)
endfunction()

# Sets <out> to the records that the escaped <name> matches: a product's, a chip's or a cloud
# machine's.
function(_gencode_match_devices out name)
  string(TOLOWER "${name}" word)
  string(REGEX REPLACE "[- _./(),:]+" " " words "${word}")
  string(STRIP "${words}" words)
  _gencode_match_decorated(records "${words}")
  if(records STREQUAL "")
    _gencode_cloud_devices(records "${word}")
    if(records STREQUAL "")
      _gencode_chip_devices(records "${records_key}")
    endif()
  elseif(records_dropped AND records MATCHES "\\|[2-5]\\.[0-9]\\|")
    # Up to Maxwell, a dropped word may have changed the chip. A laptop's has an M after its number.
    _gencode_lookalike(meant "${name}")
    _gencode_devices_with_key(mobile "${records_key}m")
    _gencode_unpack_device(records)
    if(NOT meant STREQUAL "")
      set(records "")
    elseif(NOT words MATCHES " (laptop|mobile|notebook)" OR records_key MATCHES "mx?$")
      # It has not.
    elseif(NOT mobile STREQUAL "" OR device_capability VERSION_LESS 5)
      set(records "${mobile}")
    endif()
  endif()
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
  _gencode_the(catalog)
  _gencode_read_data(records devices)
  _gencode_get(${catalog} tags)
  foreach(tag IN LISTS catalog_tags)
    _gencode_get_entry(own ${catalog} devices "${tag}")
    string(REGEX REPLACE "[^a-z0-9/-]" "." pattern "${tag}")
    _gencode_data_row(builtin devices "${pattern}")
    list(REMOVE_ITEM records "${builtin}")
    list(APPEND records ${own})
  endforeach()
  set(${out} "${records}" PARENT_SCOPE)
endfunction()
