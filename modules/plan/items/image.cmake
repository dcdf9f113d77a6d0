# Rule 3: a number is exact.

# Plans a number.
function(_gencode_plan_image out item compiler options)
  _gencode_unpack_item(item)
  _gencode_get(${compiler} archs toolkit)
  string(REGEX MATCH "^([0-9]+)([af]?)(.*)" typed "${item_value}")
  set(typed ${CMAKE_MATCH_1})
  set(suffix "${CMAKE_MATCH_2}")
  set(kind ${CMAKE_MATCH_3})
  _gencode_compiler_name(row_number ${typed} ${compiler})
  set(arch ${row_number}${suffix})
  if(NOT arch IN_LIST compiler_archs)
    _gencode_refuse_arch("${item_label}" "" ${arch} ${compiler} ${options})
    _gencode_return_on_error()
  endif()
  set(row_why "")
  if(NOT row_number EQUAL typed)
    set(row_why "CUDA ${compiler_toolkit} calls it sm_${row_number}")
  endif()
  if(item_marks MATCHES "p" AND NOT suffix STREQUAL "")
    set(note "\"${item_label}\" gives compute_${arch}, which is not forward compatible.")
    set(
      ${out}_notes
      "${note} Add ${row_number}-virtual for PTX that later GPUs can run."
      PARENT_SCOPE
    )
  endif()
  _gencode_dotted(row_shown ${typed})
  set(row_role exact)
  set(row_label "${item_label}")
  set(row_image ${arch}${kind})
  set(rows "")
  _gencode_append_row(rows)
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()
