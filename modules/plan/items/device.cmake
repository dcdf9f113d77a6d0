# Rule 4: a device is a promise.

# Sets <out> to the nearest plain image of <archs> that runs on <number>: SASS, else PTX, else "".
function(_gencode_fallback_image out number archs)
  list(FILTER archs EXCLUDE REGEX "[af]")
  list(TRANSFORM archs REPLACE "[0-9]+" "\\0-real;\\0-virtual")
  _gencode_best_image(image "${archs}" ${number})
  set(${out} "${image}" PARENT_SCOPE)
endfunction()

# Sets <out> to the arch among <archs> that <suffix> gives the GPU <number>.
function(_gencode_device_arch out number suffix archs)
  if(suffix STREQUAL "none")
    set(arch ${number})
  elseif(suffix STREQUAL "f" AND "${number}f" IN_LIST archs)
    set(arch ${number}f)
  elseif(suffix STREQUAL "f" AND NOT "${number}a" IN_LIST archs)
    set(arch ${number})
  else()
    _gencode_default_arch(arch ${number})
  endif()
  set(${out} ${arch} PARENT_SCOPE)
endfunction()

# Sets <out> to the image for the device <item>, whose <arch> the compiler lacks, and <out>_why
# to the reason.
function(
  _gencode_plan_fallback
  out
  item
  arch
  compiler
  options
)
  _gencode_unpack_item(item)
  _gencode_get(${compiler} archs toolkit)
  _gencode_get(${options} strict)
  string(REGEX MATCH "[0-9]+" number ${arch})
  if(NOT number IN_LIST compiler_archs)
    set(arch ${number})
  endif()
  _gencode_why_missing(why ${arch} ${compiler})
  _gencode_fallback_image(image ${number} "${compiler_archs}")
  if(options_strict OR image STREQUAL "" OR why_cause STREQUAL "dropped")
    _gencode_dotted(shown ${item_value})
    _gencode_refuse_arch("${item_label}" " (${shown})" ${arch} ${compiler} ${options})
    if(NOT image STREQUAL "" AND NOT why_cause STREQUAL "dropped")
      string(APPEND error "\n  Without STRICT it would get ${image}.")
    endif()
    _gencode_return_on_error()
  endif()
  if(why_cause MATCHES "^(unknown|unlisted)$")
    set(why "sm_${arch} needs a toolkit newer than CUDA ${compiler_toolkit}")
  endif()
  set(${out} ${image} PARENT_SCOPE)
  set(${out}_why "${why}" PARENT_SCOPE)
endfunction()

# Plans a device.
function(_gencode_plan_device out item compiler options)
  _gencode_unpack_item(item)
  _gencode_get(${compiler} archs toolkit)
  _gencode_get(${options} suffix minimal)
  if(options_suffix STREQUAL "" AND options_minimal)
    set(options_suffix none)
  endif()
  _gencode_compiler_name(row_number ${item_value} ${compiler})
  _gencode_dotted(row_shown ${item_value})
  _gencode_device_arch(arch ${row_number} "${options_suffix}" "${compiler_archs}")
  set(row_why "")
  set(notes "")
  if(options_suffix STREQUAL "f" AND arch MATCHES "...a")
    _gencode_why_missing(row_why ${row_number}f ${compiler})
    list(APPEND notes "\"${item_label}\" gets sm_${arch}: ${row_why}.")
  endif()

  set(row_image ${arch}-real)
  if(NOT arch IN_LIST compiler_archs)
    _gencode_plan_fallback(row_image "${item}" ${arch} ${compiler} ${options})
    _gencode_return_on_error()
    _gencode_get(${compiler} label)
    set(row_why "${row_image_why}")
    set(warning "\"${item_label}\" (${row_shown}) gets ${row_image} from ${compiler_label}")
    set(${out}_warnings "${warning}: ${row_why}." PARENT_SCOPE)
  elseif(NOT row_number EQUAL item_value)
    set(row_why "CUDA ${compiler_toolkit} calls it sm_${row_number}")
  endif()

  if(NOT item_platform STREQUAL "")
    _gencode_platform_mismatch(software "${item_platform}" ${compiler_toolkit})
    if(NOT software STREQUAL "")
      list(
        APPEND notes
        "\"${item_label}\" never shipped with CUDA ${compiler_toolkit}: ${software}."
      )
    endif()
  endif()
  set(row_role gpu)
  set(row_label "${item_label}")
  set(rows "")
  _gencode_append_row(rows)
  if(item_marks MATCHES "p" AND row_image MATCHES "^([0-9]+)[af]?-real")
    set(row_role exact)
    set(row_image ${CMAKE_MATCH_1}-virtual)
    set(row_why "")
    _gencode_append_row(rows)
  endif()
  set(${out} "${rows}" PARENT_SCOPE)
  set(${out}_notes "${notes}" PARENT_SCOPE)
endfunction()
