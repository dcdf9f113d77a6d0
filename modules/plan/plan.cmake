# Turns items into a plan. All of plan/ is pure: it runs no process and prints nothing.
#
# A plan is a value with these fields.
#   items, compiler, options   what it was made from; `native` has been replaced
#   images                     what is to be built, sorted
#   rows, lost                 see rows.cmake; lost are those that narrowing left out
#   notes, warnings
#   needs_suffix               whether narrowing found code that needs a suffix
#
# A kind of item is the function _gencode_plan_<kind>(<out> <item> <compiler> <options>) in
# items/<kind>.cmake. It sets <out> to rows, and may set <out>_notes, <out>_warnings, and
# <out>_shares_ptx if it is one of those that have one PTX image between them.
_gencode_declare(plan items compiler options images rows lost notes warnings needs_suffix extra_flags)
_gencode_include(plan/items image device generation all)

# Sets <out>, <out>_notes and <out>_warnings from <items>, before any rows are merged.
function(_gencode_plan_items out items compiler options)
  foreach(name IN ITEMS rows notes warnings sharing)
    set(${name} "")
  endforeach()
  foreach(item IN LISTS items)
    _gencode_unpack_item(item)
    set(new_notes "")
    set(new_warnings "")
    set(new_shares_ptx FALSE)
    cmake_language(CALL _gencode_plan_${item_kind} new "${item}" ${compiler} ${options})
    _gencode_return_on_error()
    if(new_shares_ptx)
      list(APPEND sharing ${new})
    endif()
    list(APPEND rows ${new})
    list(APPEND notes ${new_notes})
    list(APPEND warnings ${new_warnings})
  endforeach()
  _gencode_forward_ptx_row(ptx "${sharing}")
  list(APPEND rows ${ptx})
  foreach(name IN ITEMS rows notes warnings)
    list(REMOVE_DUPLICATES ${name})
  endforeach()
  set(${out} "${rows}" PARENT_SCOPE)
  set(${out}_notes "${notes}" PARENT_SCOPE)
  set(${out}_warnings "${warnings}" PARENT_SCOPE)
endfunction()

# Sets <out> to the plan for <plan_items>, in which `native` has been replaced.
function(_gencode_plan out plan_items plan_compiler plan_options)
  _gencode_get(${plan_compiler} id ptx_needs_sass)
  _gencode_get(${plan_options} constraints ptx_only minimal)
  _gencode_plan_items(plan_rows "${plan_items}" ${plan_compiler} ${plan_options})
  _gencode_return_on_error()
  set(plan_notes "${plan_rows_notes}")
  set(plan_warnings "${plan_rows_warnings}")
  set(plan_lost "")
  set(plan_needs_suffix FALSE)
  if(NOT options_constraints STREQUAL "")
    _gencode_narrow_rows(plan_rows "${plan_rows}" ${plan_compiler} ${plan_options})
    set(plan_lost "${plan_rows_lost}")
    set(plan_needs_suffix ${plan_rows_need_suffix})
  endif()
  if(options_ptx_only AND NOT plan_rows STREQUAL "")
    _gencode_single_ptx_rows(plan_rows "${plan_rows}" ${plan_compiler} ${plan_options})
    _gencode_return_on_error()
  elseif(options_minimal)
    _gencode_minimal_rows(plan_rows "${plan_rows}")
  endif()

  _gencode_images_of_rows(plan_images "${plan_rows}")
  if(compiler_ptx_needs_sass AND NOT options_ptx_only)
    set(asked "${plan_images}")
    string(REPLACE "virtual" "real" sass "${plan_images}")
    list(APPEND plan_images ${sass})
    _gencode_sort_images(plan_images)
    if(NOT plan_images STREQUAL asked)
      set(note "${compiler_id} cannot build PTX alone, so each PTX image comes with its SASS.")
      list(APPEND plan_notes "${note}")
    endif()
  endif()
  _gencode_fold_images(plan_images)
  foreach(number IN LISTS plan_images_folded)
    _gencode_replace_image(plan_rows ${number}-real ${number}f-real)
    set(note "${number}-real is folded into ${number}f-real, which runs on the same GPUs")
    list(APPEND plan_notes "${note}: nvcc refuses the pair.")
  endforeach()
  _gencode_new(plan items compiler options images rows lost notes warnings needs_suffix)
  set(${out} ${plan} PARENT_SCOPE)
endfunction()
