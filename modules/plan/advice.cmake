# Why the compiler lacks an arch, and which toolkit has it.

# Sets <out> to a phrase that says why <compiler> cannot build <arch>, and <out>_cause to
# compiler (its toolkit could), too-old, dropped, unlisted (by this compiler alone) or unknown.
function(_gencode_why_missing out arch compiler)
  _gencode_get(${compiler} id version toolkit assembles drives_toolkit)
  string(REGEX MATCH "^([0-9]+)([af]?)$" number "${arch}")
  set(number ${CMAKE_MATCH_1})
  set(suffix "${CMAKE_MATCH_2}")
  _gencode_architecture(number)
  set(first "${arch_first}")
  if(NOT suffix STREQUAL "")
    set(first "${arch_first_${suffix}}")
  endif()
  string(REGEX MATCH "[0-9]+" lowest "${compiler_assembles}")
  set(cuda "CUDA ${compiler_toolkit}")

  if(arch IN_LIST compiler_assembles)
    set(cause compiler)
    set(name "${compiler_id} ${compiler_version}")
    set(why "${compiler_id} is the limit: ${cuda} has sm_${arch}, ${name} does not")
  elseif(arch_last AND NOT arch_other_name AND compiler_toolkit VERSION_GREATER arch_last)
    set(cause dropped)
    set(why "CUDA ${arch_last} is the last toolkit with sm_${number}")
  elseif(first AND compiler_toolkit VERSION_LESS first)
    set(cause too-old)
    set(why "sm_${arch} needs CUDA ${first}")
  elseif(number LESS lowest AND NOT arch_number STREQUAL "")
    set(cause dropped)
    set(why "${cuda} starts at sm_${lowest}, so sm_${number} needs an older toolkit")
  else()
    set(cause unknown)
    set(why "no toolkit in Gencode's tables has sm_${arch}")
    if(first)
      set(cause unlisted)
      set(why "this compiler does not list sm_${arch}, which came with CUDA ${first}")
    endif()
  endif()
  if(NOT compiler_drives_toolkit AND NOT cause STREQUAL "compiler")
    set(why "the toolkit is the limit: ${why}")
  endif()
  set(${out} "${why}" PARENT_SCOPE)
  set(${out}_cause ${cause} PARENT_SCOPE)
endfunction()

# Sets <out> to a sentence that suggests one of <archs> for the unknown <arch>, or to "".
function(_gencode_nearest_arch out arch archs)
  string(REGEX MATCH "^[0-9]+" number ${arch})
  _gencode_dotted(shown ${number})
  math(EXPR below "${number} - 10")
  math(EXPR major "${number} / 10 * 10")
  set(${out} "" PARENT_SCOPE)
  foreach(choice IN ITEMS ${number} ${below} ${major})
    if(choice IN_LIST archs)
      _gencode_data_row(toolkit toolkits ${shown})
      string(
        REGEX REPLACE
        ".+"
        "${shown} is a CUDA version, not a capability. "
        toolkit
        "${toolkit}"
      )
      if(choice EQUAL number)
        set(toolkit "")
      endif()
      set(${out} "${toolkit}Did you mean ${choice}? " PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Sets `error` for the item <label>, which needs <arch>. <detail> follows the quoted label.
function(
  _gencode_refuse_arch
  label
  detail
  arch
  compiler
  options
)
  _gencode_get(${compiler} id label archs)
  _gencode_get(${options} origin)
  _gencode_why_missing(why ${arch} ${compiler})
  if(why_cause MATCHES "^(unknown|unlisted)$")
    list(JOIN compiler_archs " " archs)
    _gencode_nearest_arch(nearest ${arch} "${compiler_archs}")
    set(remedy "This compiler takes ${archs}.\n  ${nearest}Correct it")
  elseif(why_cause STREQUAL "compiler")
    set(remedy "Use nvcc or a newer ${compiler_id}")
  elseif(why_cause STREQUAL "dropped")
    set(remedy "Use that one")
  else()
    set(remedy "Use that toolkit or a later one")
  endif()
  string(REGEX REPLACE "^no " "No " why "${why}")
  string(REGEX REPLACE "^th(e|is) " "Th\\1 " why "${why}")
  set(error "\"${label}\"${detail} cannot be built by ${compiler_label}.\n  ")
  set(
    error
    "${error}${why}. ${remedy}, or take \"${label}\" out of ${options_origin}."
    PARENT_SCOPE
  )
endfunction()
