# What the items that stand for several GPUs share.

# Sets <out> to rows of plain SASS for those of the numbers <members> of <item> that the compiler
# knows, and one of PTX if the item has +PTX.
function(
  _gencode_plan_members
  out
  item
  members
  compiler
  options
)
  _gencode_unpack_item(item)
  _gencode_get(${compiler} archs)
  set(row_role gpu)
  set(row_label "${item_label}")
  set(row_why "")
  set(rows "")
  foreach(number IN LISTS members)
    _gencode_is_excluded(excluded "${item}" ${number})
    if(excluded)
      list(REMOVE_ITEM members ${number})
    endif()
  endforeach()
  if(members STREQUAL "")
    set(${out} "" PARENT_SCOPE)
    return()
  endif()
  foreach(row_number IN LISTS members)
    if(row_number IN_LIST compiler_archs)
      _gencode_dotted(row_shown ${row_number})
      set(row_image ${row_number}-real)
      _gencode_append_row(rows)
    endif()
  endforeach()
  if(rows STREQUAL "")
    # The advice is for the first member to arrive, or else the last to go.
    list(GET members 0 number)
    _gencode_why_missing(why ${number} ${compiler})
    if(why_cause STREQUAL "dropped")
      list(GET members -1 number)
    endif()
    _gencode_refuse_arch("${item_label}" "" ${number} ${compiler} ${options})
    _gencode_return_on_error()
  endif()
  if(item_marks MATCHES "p")
    _gencode_forward_ptx_row(ptx "${rows}")
    list(APPEND rows "${ptx}")
  endif()
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()
