# Finds a device by name.
#
# A device record has the columns of data/devices.tsv. The table is searched as one string, since
# a loop over its rows would cost more than all the rest of a request.
include_guard(GLOBAL)

# Splits the device record in the variable <record> into device_* variables.
macro(_gencode_unpack_device record)
  _gencode_unpack(
    ${record}
    device_tag device_name device_aliases device_capability device_l2
    device_triple device_cpu device_cores device_platform
  )
endmacro()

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

# Sets <out> to the built-in records that have a tag, product name or alias with this <key>.
function(_gencode_builtin_devices out key)
  get_property(index GLOBAL PROPERTY _gencode_name_index)
  if("${index}" STREQUAL "")
    # Each row becomes |key|key|...|, so the separators before a match give its row.
    _gencode_read_data(rows devices)
    string(REGEX REPLACE "([^;|]*\\|[^|]*\\|[^|]*\\|)[^;]*" "|\\1" index "${rows}")
    # The same key for all: plain replacement first leaves the slower pattern little to do.
    string(TOLOWER "${index}" index)
    foreach(
      noise
      IN
      ITEMS - " " nvidia/ nvidia geforce
    )
      string(REPLACE "${noise}" "" index "${index}")
    endforeach()
    string(REPLACE "%5" "|" index "${index}")
    _gencode_name_key(index "${index}")
    set_property(GLOBAL PROPERTY _gencode_name_index "${index}")
  endif()
  string(FIND "${index}" "|${key}|" at)
  get_property(records GLOBAL PROPERTY "_gencode_builtin_${key}")
  if(at LESS 0 OR records)
    set(${out} "${records}" PARENT_SCOPE)
    return()
  endif()
  set(row 0)
  while(at GREATER_EQUAL 0)
    string(SUBSTRING "${index}" 0 ${at} before)
    string(REPLACE ";" "" before "${before}")
    string(LENGTH "${before}" length)
    math(EXPR row "${row} + ${at} - ${length}")
    list(APPEND records ${row})
    math(EXPR at "${at} + 1")
    string(SUBSTRING "${index}" ${at} -1 index)
    string(FIND "${index}" "|${key}|" at)
  endwhile()
  list(REMOVE_DUPLICATES records)
  get_property(rows GLOBAL PROPERTY _gencode_data_devices)
  list(GET rows ${records} records)
  set_property(GLOBAL PROPERTY "_gencode_builtin_${key}" "${records}")
  set(${out} "${records}" PARENT_SCOPE)
endfunction()

# Sets <out> to the records that <key> names. The project's own come first, and one with a
# built-in tag also answers to that device's other names.
function(_gencode_devices_with_key out key)
  get_property(records GLOBAL PROPERTY "_gencode_own_name_${key}")
  if("${records}" STREQUAL "" AND NOT key STREQUAL "")
    _gencode_builtin_devices(records "${key}")
    if(records STREQUAL "")
      get_property(records GLOBAL PROPERTY "_gencode_own_short_name_${key}")
    endif()
  endif()
  set(current "")
  foreach(record IN LISTS records)
    string(REGEX MATCH "^[^|]*" tag "${record}")
    get_property(own GLOBAL PROPERTY "_gencode_own_tag_${tag}")
    if(NOT "${own}" STREQUAL "")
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
  get_property(record GLOBAL PROPERTY "_gencode_own_tag_${tag}")
  if("${record}" STREQUAL "" AND tag MATCHES "^[a-z-]+/[-a-z0-9/.,]+$")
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

# Sets <out> to the record for escaped <name>, or to "". Where the name covers several boards,
# the cells in which they differ are empty; if their capabilities differ, that is an error.
function(_gencode_find_device out name)
  _gencode_device_with_tag(records "${name}")
  if(records STREQUAL "")
    _gencode_match_devices(records "${name}")
  endif()
  set(common "${records}")
  if(records MATCHES ";")
    list(GET records 0 first)
    string(REPLACE "|" ";" common "${first}")
    set(choices "")
    foreach(record IN LISTS records)
      _gencode_unpack_device(record)
      list(APPEND choices "${device_tag}|${device_capability}|${device_name}")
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
    _gencode_unpack_device(common)
    if(device_capability STREQUAL "")
      _gencode_columns(lines "    " "${choices}")
      list(JOIN lines "\n" lines)
      set(error "\"${name}\" fits GPUs of different capabilities.\n  Use one of these tags:")
      set(error "${error}\n${lines}" PARENT_SCOPE)
    endif()
  endif()
  set(${out} "${common}" PARENT_SCOPE)
endfunction()

# Sets <out> to every record, the project's own last.
function(_gencode_all_devices out)
  _gencode_read_data(records devices)
  get_property(tags GLOBAL PROPERTY _gencode_own_tags)
  foreach(tag IN LISTS tags)
    get_property(own GLOBAL PROPERTY "_gencode_own_tag_${tag}")
    string(REGEX REPLACE "[^a-z0-9/-]" "." pattern "${tag}")
    list(FILTER records EXCLUDE REGEX "^${pattern}\\|")
    list(APPEND records "${own}")
  endforeach()
  set(${out} "${records}" PARENT_SCOPE)
endfunction()

# Adds the builder's table, if GENCODE_CATALOG names one.
function(_gencode_load_builder_table)
  set(path "$ENV{GENCODE_CATALOG}")
  if(GENCODE_CATALOG)
    set(path "${GENCODE_CATALOG}")
  endif()
  if(NOT path STREQUAL "")
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${CMAKE_SOURCE_DIR}" NORMALIZE)
    set(override FALSE)
    _gencode_use(catalog_table)
    _gencode_load_table("${path}")
    _gencode_return_on_error()
  endif()
endfunction()
