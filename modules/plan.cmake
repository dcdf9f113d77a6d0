# Turns items into images. Pure: it reads the compiler (cc_*) and these options from its caller.
#   opt_suffix       a, f, none, or "" for the default
#   opt_minimal, opt_strict, opt_ptx_only
#   opt_constraints  see narrow.cmake
#   opt_origin       where the request came from, for advice
#
# A plan has one row for each image that an item asks for: role|label|shown|number|image|why.
# The role is "exact" for a number and for PTX, and "gpu" where MINIMAL may substitute. The GPU's
# capability is <shown> to users and <number> to the compiler.
include_guard(GLOBAL)

# Splits the row in the variable <row> into row_* variables.
macro(_gencode_unpack_row row)
  _gencode_unpack(${row} row_role row_label row_shown row_number row_image row_why)
endmacro()

# Appends the row_* variables, as a row, to the list variable <list>.
macro(_gencode_append_row list)
  list(APPEND ${list} "${row_role}|${row_label}|${row_shown}|${row_number}|${row_image}|${row_why}")
endmacro()

# Sets plan_rows, plan_notes and plan_warnings from <items>, before any of them is merged.
function(_gencode_plan_items items)
  set(plan_rows "")
  set(plan_notes "")
  set(plan_warnings "")
  set(generation_rows "")
  foreach(item IN LISTS items)
    _gencode_unpack_item(item)
    set(new_notes "")
    set(new_warnings "")
    if(item_kind STREQUAL "image")
      _gencode_plan_image()
    elseif(item_kind STREQUAL "device")
      _gencode_plan_device()
    else()
      _gencode_plan_members()
    endif()
    _gencode_return_on_error()
    if(item_kind STREQUAL "generation")
      list(APPEND generation_rows ${new_rows})
    endif()
    list(APPEND plan_rows ${new_rows})
    list(APPEND plan_notes ${new_notes})
    list(APPEND plan_warnings ${new_warnings})
  endforeach()
  if(NOT generation_rows STREQUAL "")
    _gencode_forward_ptx_row(ptx "${generation_rows}")
    list(APPEND plan_rows "${ptx}")
  endif()
  foreach(name IN ITEMS plan_rows plan_notes plan_warnings)
    list(REMOVE_DUPLICATES ${name})
    set(${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets <out> to the sorted images of <rows>.
function(_gencode_images_of_rows out rows)
  list(TRANSFORM rows REPLACE "^.*\\|([0-9af]+-[a-z]+)\\|[^|]*$" "\\1")
  _gencode_sort_images(rows)
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# Plans <items>, in which `native` has been replaced. Sets plan_images, plan_rows, plan_notes,
# plan_warnings, plan_lost (the rows that narrowing left out) and plan_needs_suffix.
function(_gencode_plan items)
  _gencode_plan_items("${items}")
  _gencode_return_on_error()
  set(plan_lost "")
  set(plan_needs_suffix FALSE)
  if(NOT opt_constraints STREQUAL "")
    _gencode_narrow_rows()
  endif()
  if(opt_ptx_only AND NOT plan_rows STREQUAL "")
    _gencode_use(narrow)
    _gencode_single_ptx_rows()
    _gencode_return_on_error()
  elseif(opt_minimal)
    _gencode_use(minimal)
    _gencode_minimal_rows()
  endif()

  _gencode_images_of_rows(plan_images "${plan_rows}")
  if(cc_id STREQUAL "clang" AND NOT opt_ptx_only)
    set(asked "${plan_images}")
    string(REPLACE "virtual" "real" sass "${plan_images}")
    list(APPEND plan_images ${sass})
    _gencode_sort_images(plan_images)
    if(NOT plan_images STREQUAL asked)
      list(APPEND plan_notes "clang cannot build PTX alone, so each PTX image comes with its SASS.")
    endif()
  endif()
  _gencode_fold_images(plan_images)
  foreach(number IN LISTS plan_images_folded)
    list(TRANSFORM plan_rows REPLACE "\\|${number}-real(\\|[^|]*)$" "|${number}f-real\\1")
    set(note "${number}-real is folded into ${number}f-real, which runs on the same GPUs")
    list(APPEND plan_notes "${note}: nvcc refuses the pair.")
  endforeach()
  foreach(
    name
    IN
    ITEMS images rows notes warnings lost needs_suffix
  )
    set(plan_${name} "${plan_${name}}" PARENT_SCOPE)
  endforeach()
endfunction()
