# Reads a user's table of devices and fleets, as an editor or a spreadsheet saved it.
include_guard(GLOBAL)
_gencode_use(catalog_own)

# Sets <out> to the escaped lines of the file <path>.
function(_gencode_table_lines out path)
  if(NOT EXISTS "${path}" OR IS_DIRECTORY "${path}")
    set(error "there is no such file." PARENT_SCOPE)
    return()
  endif()
  file(READ "${path}" start LIMIT 2 HEX)
  file(READ "${path}" text)
  _gencode_is_utf8(valid "${text}")
  if(start MATCHES "^(fffe|feff|..00)$")
    set(error "it is UTF-16.\n  Save it as tab-separated text in UTF-8.")
  elseif(NOT valid)
    set(error "it is not UTF-8.\n  Save it as tab-separated text in UTF-8.")
  endif()
  _gencode_return_on_error()
  _gencode_plain_text(text "${text}")
  _gencode_escape(text "${text}")
  string(REPLACE "\n" ";" lines "${text}")
  set(${out} "${lines}" PARENT_SCOPE)
endfunction()

# Sets <out> to the cells of <line>, each behind a "=" so that an empty one keeps its place.
function(_gencode_table_cells out line)
  string(REPLACE "\t" ";" raw "${line}")
  set(cells "")
  foreach(cell IN LISTS raw)
    string(STRIP "${cell}" cell)
    if(cell MATCHES "^\"(.*)\"$")
      string(REPLACE "\"\"" "\"" cell "${CMAKE_MATCH_1}")
      string(STRIP "${cell}" cell)
    endif()
    if(cell STREQUAL "-")
      set(cell "")
    endif()
    list(APPEND cells "=${cell}")
  endforeach()
  set(${out} "${cells}" PARENT_SCOPE)
endfunction()

# Sets <out> to the column names in the header <line>.
function(_gencode_table_header out line)
  string(TOLOWER "${line}" columns)
  _gencode_table_cells(columns "${columns}")
  string(REPLACE "=" "" columns "${columns}")
  string(REGEX REPLACE "[ -]+" "_" columns "${columns}")
  set(named "${columns}")
  list(FILTER named INCLUDE REGEX ".")
  set(distinct "${named}")
  list(REMOVE_DUPLICATES distinct)
  if(NOT line MATCHES "\t" AND line MATCHES ",|%4")
    set(error "its columns are separated by commas or semicolons.\n  Save it with tabs.")
  elseif(NOT "tag" IN_LIST columns OR NOT columns MATCHES "compute_capability|members")
    set(error "\"${line}\" is not a header.\n  The first row names the columns, separated by ")
    string(APPEND error "tabs: tag, and compute_capability or members.")
  elseif(NOT distinct STREQUAL named)
    set(error "the header names a column twice.\n  Keep one of the two.")
  endif()
  _gencode_return_on_error()
  set(${out} "${columns}" PARENT_SCOPE)
endfunction()

# Adds the device or fleet in <line>, whose columns are named by <columns>.
function(_gencode_table_row columns line)
  set(
    known
    tag
    product_name
    aliases
    compute_capability
    l2_bytes
    host_triple
    host_cpu
    host_cores
  )
  list(APPEND known platform members)
  set(
    variables
    tag
    name
    aliases
    capability
    l2
    triple
    cpu
    cores
    platform
    members
  )
  foreach(variable IN LISTS variables)
    set(device_${variable} "")
  endforeach()
  _gencode_table_cells(cells "${line}")
  foreach(column cell IN ZIP_LISTS columns cells)
    list(FIND known "${column}" index)
    if(index GREATER_EQUAL 0 AND DEFINED cell)
      list(GET variables ${index} variable)
      string(SUBSTRING "${cell}" 1 -1 device_${variable})
    elseif(NOT DEFINED column AND NOT cell STREQUAL "=")
      set(error "it has more cells than the header.\n  Look for a stray tab." PARENT_SCOPE)
      return()
    endif()
  endforeach()
  if(device_members STREQUAL "")
    string(REGEX REPLACE " *(,|%4|%5) *" ";" device_aliases "${device_aliases}")
    list(FILTER device_aliases INCLUDE REGEX ".")
    list(JOIN device_aliases "%5" device_aliases)
    _gencode_add_device()
  elseif(device_capability STREQUAL "")
    _gencode_unescape(members "${device_members}")
    _gencode_add_fleet("${device_tag}" "${members}")
  else()
    set(error "it has both a capability and members.\n  A row is a device or a fleet.")
  endif()
  _gencode_return_on_error()
endfunction()

# Adds every row of the table <path>, an absolute path. The caller sets `override`.
function(_gencode_load_table path)
  get_property(loaded GLOBAL PROPERTY "_gencode_table_${path}")
  if(loaded)
    return()
  endif()
  set(lines "")
  _gencode_table_lines(lines "${path}")
  set(columns "")
  set(count 0)
  set(place "")
  foreach(line IN LISTS lines)
    math(EXPR count "${count} + 1")
    if(line MATCHES "^[ \t\"]*(#|$)")
      continue()
    elseif(columns STREQUAL "")
      _gencode_table_header(columns "${line}")
    else()
      _gencode_table_row("${columns}" "${line}")
    endif()
    if(NOT error STREQUAL "")
      set(place ", line ${count}")
      break()
    endif()
  endforeach()
  _gencode_escape(shown "${path}")
  if(error STREQUAL "" AND columns STREQUAL "")
    set(error "it is empty.")
  endif()
  if(NOT error STREQUAL "")
    set(error "The device table ${shown}${place}: ${error}" PARENT_SCOPE)
    return()
  endif()
  set_property(GLOBAL PROPERTY "_gencode_table_${path}" TRUE)
  if(path STREQUAL shown)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  endif()
endfunction()
