# The output of nvidia-smi --query-gpu=... --format=csv, with or without its header.

# Sets <out> to the item for one row of <cells>, or to "" if it names no GPU. The capability
# decides, and the name adds what we know of the board. <columns> is the header, if there was one.
function(_gencode_smi_row out cells columns)
  set(capability "")
  foreach(_gencode_column _gencode_cell IN ZIP_LISTS columns cells)
    if(columns STREQUAL "" OR "${_gencode_column}" STREQUAL "compute_cap")
      list(APPEND capability ${_gencode_cell})
    endif()
  endforeach()
  list(FILTER capability INCLUDE REGEX "^[1-9][0-9]?\\.[0-9]$")
  list(FILTER cells INCLUDE REGEX "[A-Za-z].*[0-9]|NVIDIA|TITAN|Orin|Xavier|Thor")
  set(label "")
  set(record "")
  foreach(cell IN LISTS cells)
    if(record STREQUAL "" AND NOT cell MATCHES "^(GPU-|P[0-9]+$|0x|[0-9A-F]+[:.])")
      _gencode_find_device(record "${cell}")
      set(error "")
      set(label "${cell}")
    endif()
  endforeach()
  _gencode_unpack_device(record)
  if(capability MATCHES "^([0-9.]+)" AND NOT device_capability STREQUAL CMAKE_MATCH_1)
    _gencode_bare_device(record "" "" ${CMAKE_MATCH_1})
    if(label STREQUAL "")
      set(label ${CMAKE_MATCH_1})
    endif()
  elseif(device_capability STREQUAL "")
    set(record "")
  endif()
  set(item "")
  if(NOT record STREQUAL "")
    _gencode_device_item(item "${label}" "${record}")
  endif()
  set(${out} "${item}" PARENT_SCOPE)
  set(${out}_label "${label}" PARENT_SCOPE)
endfunction()

# A line is such a row if it follows a header, or has a cell that no request would have.
function(_gencode_dialect_smi_csv out text)
  _gencode_name_escapes()
  set(
    telltales
    "[0-9][0-9][0-9]\\.[0-9][0-9]+(\\.[0-9]+)?"
    "[0-9.]+ ?(MiB|W|MHz|${escaped_percent})"
    "GPU-[-0-9a-f]+"
    "[0-9A-F]+:[0-9A-F]+:[0-9A-F.]+"
    "(${escaped_open})?(N/A|Not Supported)(${escaped_close})?"
    "(En|Dis)abled"
    "[0-9][0-9][0-9][0-9][0-9]+"
  )
  list(JOIN telltales "|" telltales)
  string(REPLACE "\n" ";" lines "${text}")
  set(items "")
  set(rest "")
  set(headed FALSE)
  set(columns "")
  foreach(line IN LISTS lines)
    string(STRIP "${line}" line)
    string(REPLACE "\"" "" cells "${line}")
    string(REGEX REPLACE " *, *" ";" cells "${cells}")
    string(TOLOWER "${cells}" lower)
    set(item "")
    if(";${lower};" MATCHES ";(name|gpu_name|compute_cap);")
      set(headed TRUE)
      set(columns "${lower}")
      continue()
    elseif(
      headed
      OR ";${cells};" MATCHES ";(${telltales});|^;[0-9];(NVIDIA|Tesla|Quadro|GRID|GeForce)"
    )
      _gencode_smi_row(item "${cells}" "${columns}")
      if(item STREQUAL "" AND NOT item_label STREQUAL "" AND cells MATCHES ";")
        set(line "${item_label}")
      elseif(NOT headed AND NOT line MATCHES "NVIDIA|Tesla|Quadro|GRID|GeForce|^[0-9., ]+$")
        set(item "")
      endif()
    endif()
    if(item STREQUAL "")
      list(APPEND rest "${line}")
    endif()
    list(APPEND items ${item})
  endforeach()
  list(JOIN rest "\n" rest)
  set(${out} "${items}" PARENT_SCOPE)
  set(${out}_rest "${rest}" PARENT_SCOPE)
endfunction()
