# Turns items into a plan. All of plan/ is pure: it runs no process and prints nothing.
#
# A plan is a value with these fields.
#   items, compiler, options   what it was made from; `native` has been replaced
#   images                     what is to be built, sorted
#   rows, lost                 see rows.cmake; lost are those that narrowing left out
#   notes, warnings
#   extra_flags                the compiler's flags besides those for the images
#   needs_suffix               whether narrowing found code that needs a suffix
#   detection                  what the probe found for native, if it was asked; set by resolve/
#   left_out                   the GPUs that narrowing has left out, as a phrase; set by project/
#
# A kind of item is the function _gencode_plan_<kind>(<out> <item> <compiler> <options>) in
# items/<kind>.cmake. It sets <out> to rows, and may set <out>_notes, <out>_warnings, and
# <out>_shares_ptx if it is one of those that have one PTX image between them.
_gencode_declare(
  plan items compiler options images rows lost notes warnings needs_suffix extra_flags detection
  left_out
)
_gencode_include(plan/items image device generation range all note)

# Sets <out> to a note if <compiler> lacks the optional <item>, else to "". <refused> says
# whether planning it has failed. An arch that no toolkit has is a misspelling, and no option.
function(_gencode_optional_note out item refused compiler)
  _gencode_unpack_item(item)
  _gencode_get(${compiler} archs)
  set(${out} "" PARENT_SCOPE)
  if(item_kind MATCHES "image|device" AND item_value MATCHES "^([0-9]+)([af]?)")
    set(suffix "${CMAKE_MATCH_2}")
    _gencode_compiler_name(number ${CMAKE_MATCH_1} ${compiler})
    _gencode_why_missing(why ${number}${suffix} ${compiler})
    if("${number}${suffix}" IN_LIST compiler_archs OR why_cause STREQUAL "unknown")
      return()
    endif()
  elseif(refused AND NOT item_value MATCHES "tegra")
    set(why "this compiler has none of its archs")
  else()
    return()
  endif()
  set(${out} "\"${item_label}\" is left out: ${why}." PARENT_SCOPE)
endfunction()

# Sets <out> to rows for <item>, which <compiler> refuses, if SUPPORTS rules out all its GPUs
# anyway. Narrowing then leaves them out.
function(_gencode_unsupported_rows out item compiler options)
  _gencode_get(${options} constraints)
  _gencode_constraints_of_kind(supports SUPPORTS "${options_constraints}")
  set(${out} "" PARENT_SCOPE)
  set(error "")
  set(numbers "")
  _gencode_tabled_numbers(numbers "${item}")
  _gencode_unpack_item(item)
  set(row_role gpu)
  set(row_label "${item_label}")
  set(row_why "")
  set(rows "")
  foreach(number IN LISTS numbers)
    _gencode_data_row(known architectures ${number})
    _gencode_compiler_name(row_number ${number} ${compiler})
    _gencode_needed_rank(need ${row_number} ${row_number} "${supports}" ${compiler})
    if(need_why STREQUAL "" OR known STREQUAL "")
      return()
    endif()
    _gencode_dotted(row_shown ${number})
    set(row_image ${row_number}-real)
    _gencode_append_row(rows)
  endforeach()
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# Sets <out>, <out>_notes and <out>_warnings from <items>, before any rows are merged.
function(_gencode_plan_items out items compiler options)
  _gencode_get(${options} suffix)
  foreach(name IN ITEMS rows notes warnings sharing)
    set(${name} "")
  endforeach()
  foreach(item IN LISTS items)
    _gencode_unpack_item(item)
    set(new_notes "")
    set(new_warnings "")
    set(new_shares_ptx FALSE)
    cmake_language(CALL _gencode_plan_${item_kind} new "${item}" ${compiler} ${options})
    if(item_marks MATCHES "o")
      _gencode_optional_note(note "${item}" "${error}" ${compiler})
      if(NOT note STREQUAL "")
        set(error "")
        list(APPEND notes "${note}")
        continue()
      endif()
    endif()
    if(NOT error STREQUAL "")
      _gencode_unsupported_rows(new "${item}" ${compiler} ${options})
      if(NOT new STREQUAL "")
        set(error "")
      endif()
    endif()
    _gencode_return_on_error()
    if(item_kind MATCHES "generation|range|all" AND options_suffix MATCHES "^[af]$")
      set(
        note "SUFFIX ${options_suffix} is for devices, and \"${item_label}\" gets plain code. For a"
      )
      list(
        APPEND notes "${note} suffix, name the devices, or numbers such as 10.0${options_suffix}."
      )
    endif()
    if(new_shares_ptx)
      list(APPEND sharing ${new})
    endif()
    list(APPEND rows ${new})
    list(APPEND notes ${new_notes})
    list(APPEND warnings ${new_warnings})
  endforeach()
  if(rows STREQUAL "")
    list(TRANSFORM notes PREPEND "\n  ")
    list(APPEND notes "\n  Add a GPU that this compiler has, or exclude less.")
    _gencode_fail("Nothing is left of the request." ${notes})
    _gencode_return_on_error()
  endif()
  _gencode_forward_ptx_row(ptx "${sharing}")
  list(APPEND rows ${ptx})
  foreach(name IN ITEMS rows notes warnings)
    list(REMOVE_DUPLICATES ${name})
  endforeach()
  set(${out} "${rows}" PARENT_SCOPE)
  set(${out}_notes "${notes}" PARENT_SCOPE)
  set(${out}_warnings "${warnings}" PARENT_SCOPE)
endfunction()

# Sets <out> to the note for COMPRESS with <compiler>.
function(_gencode_compress_note out compiler)
  _gencode_get(${compiler} compress_driver)
  set(note "COMPRESS uses the compiler's older compression, which every driver reads.")
  if(NOT compiler_compress_driver STREQUAL "")
    _gencode_data_row(row toolkits ${compiler_compress_driver})
    _gencode_unpack_toolkit(row)
    set(note "COMPRESS needs a driver for CUDA ${toolkit_version} (${toolkit_branch}) or later.")
  endif()
  set(${out} "${note}" PARENT_SCOPE)
endfunction()

# Sets <out> to <images> with the SASS of each PTX image, and <out>_note to "" if that adds none.
function(_gencode_with_sass out images compiler)
  _gencode_get(${compiler} id)
  string(REPLACE "virtual" "real" all "${images}")
  list(APPEND all ${images})
  _gencode_sort_images(all)
  set(note "")
  if(NOT all STREQUAL images)
    set(note "${compiler_id} cannot build PTX alone, so each PTX image comes with its SASS.")
  endif()
  set(${out} "${all}" PARENT_SCOPE)
  set(${out}_note "${note}" PARENT_SCOPE)
endfunction()

# Sets <out> to the plan for <plan_items>, in which `native` has been replaced.
function(_gencode_plan out plan_items plan_compiler plan_options)
  _gencode_get(${plan_compiler} ptx_needs_sass compress_flags)
  _gencode_get(${plan_options} constraints ptx ptx_only minimal compress)
  _gencode_plan_items(plan_rows "${plan_items}" ${plan_compiler} ${plan_options})
  _gencode_return_on_error()
  set(plan_notes "${plan_rows_notes}")
  set(plan_warnings "${plan_rows_warnings}")
  set(plan_lost "")
  set(plan_needs_suffix FALSE)
  if(NOT options_constraints STREQUAL "")
    _gencode_include(plan narrow)
    _gencode_narrow_rows(plan_rows "${plan_rows}" ${plan_compiler} ${plan_options})
    set(plan_lost "${plan_rows_lost}")
    set(plan_needs_suffix ${plan_rows_need_suffix})
  endif()
  if(options_ptx_only AND NOT plan_rows STREQUAL "")
    _gencode_include(plan narrow)
    _gencode_single_ptx_rows(plan_rows "${plan_rows}" ${plan_compiler} ${plan_options})
    _gencode_return_on_error()
  elseif(options_minimal)
    _gencode_include(plan minimal)
    _gencode_minimal_rows(plan_rows "${plan_rows}")
    if(options_constraints STREQUAL "")
      _gencode_minimal_note(note "${plan_rows}")
      list(APPEND plan_notes ${note})
    endif()
  endif()
  if(NOT options_ptx STREQUAL "" AND NOT plan_rows STREQUAL "")
    _gencode_include(plan ptx)
    _gencode_limit_ptx_rows(
      plan_rows
      "${plan_rows}"
      "${plan_items}"
      ${plan_compiler}
      ${plan_options}
    )
    _gencode_return_on_error()
  endif()
  set(plan_extra_flags "")
  if(options_compress)
    set(plan_extra_flags "${compiler_compress_flags}")
    _gencode_compress_note(note ${plan_compiler})
    list(APPEND plan_notes "${note}")
  endif()

  _gencode_images_of_rows(plan_images "${plan_rows}")
  if(compiler_ptx_needs_sass AND NOT options_ptx_only)
    _gencode_with_sass(plan_images "${plan_images}" ${plan_compiler})
    list(APPEND plan_notes ${plan_images_note})
  endif()
  _gencode_fold_images(plan_images)
  foreach(number IN LISTS plan_images_folded)
    _gencode_replace_image(plan_rows ${number}-real ${number}f-real)
    set(note "${number}-real is folded into ${number}f-real, which runs on the same GPUs")
    list(APPEND plan_notes "${note}: nvcc refuses the pair.")
  endforeach()
  _gencode_new(plan items compiler options images rows lost notes warnings needs_suffix extra_flags)
  set(${out} ${plan} PARENT_SCOPE)
endfunction()
