# Gives each source of a target with groups its own architecture flags.
#
# CMake has archs only for whole targets. An object library for each group would lose what cannot
# be copied from the owner (private system includes, for one), so the sources stay in the target:
# its CUDA_ARCHITECTURES is switched off, and every CUDA file gets the flags of its group, or of
# the target. This runs at the end of the configure, when the list of files is complete.
include_guard(GLOBAL)

# Adds <sources> to <target> as the group <name>.
function(_gencode_add_group_files target name sources)
  string(REPLACE "\\;" ";" sources "${sources}")
  set(files "")
  foreach(file IN LISTS sources)
    if(NOT file MATCHES "[<>]")
      cmake_path(ABSOLUTE_PATH file NORMALIZE)
    endif()
    get_property(other GLOBAL PROPERTY "_gencode_group_of ${target} ${file}")
    if(other AND NOT other STREQUAL "in ${name}" AND file MATCHES "\\.cu$")
      _gencode_escape(file "${file}")
      set(error "${file} is already ${other}, another group of target ${target}.\n")
      string(APPEND error "  A file is compiled once: give one group both entries in SUPPORTS.")
      _gencode_raise()
    endif()
    set_property(GLOBAL PROPERTY "_gencode_group_of ${target} ${file}" "in ${name}")
    list(APPEND files "${file}")
  endforeach()
  set_property(TARGET ${target} APPEND PROPERTY SOURCES "${files}")
  set_property(TARGET ${target} PROPERTY _GENCODE_FILES_${name} "${files}")
endfunction()

# Sets <out> to the flags for <images>, as a generator expression where <lto> (one itself) holds.
function(_gencode_source_flags out images lto)
  _gencode_flags(flags ${cc_id} "${images}")
  if(NOT lto STREQUAL "0")
    string(REPLACE "code=sm_" "code=$<IF:${lto},lto,sm>_" flags "${flags}")
  endif()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# Gives <files> the <flags> where <target> compiles them; other targets may have them too.
function(_gencode_flag_files target files flags)
  if(NOT files STREQUAL "")
    list(APPEND flags -DGENCODE_SOURCE_PLANNED)
    set_property(
      SOURCE ${files} TARGET_DIRECTORY ${target}
      APPEND
      PROPERTY COMPILE_OPTIONS "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>:${flags}>"
    )
  endif()
endfunction()

# Moves the archs of <target> onto its sources, if any group needs others than the target has.
# Sets <out> to whether it did, and <out>_images to all the images of the target and its groups.
function(_gencode_apply_groups out target lto)
  get_target_property(value ${target} CUDA_ARCHITECTURES)
  _gencode_images_of_value(own "${value}")
  get_property(groups TARGET ${target} PROPERTY _GENCODE_GROUPS)
  set(all "${own}")
  set(differ FALSE)
  foreach(group IN LISTS groups)
    get_property(images TARGET ${target} PROPERTY _GENCODE_IMAGES_${group})
    if(NOT images STREQUAL "" AND NOT images STREQUAL own)
      set(differ TRUE)
      list(APPEND all ${images})
      list(REMOVE_DUPLICATES all)
    endif()
  endforeach()
  _gencode_sort_images(all)
  _gencode_fold_images(all)
  set(${out} ${differ} PARENT_SCOPE)
  set(${out}_images "${all}" PARENT_SCOPE)
  if(NOT differ)
    return()
  endif()

  set(grouped "")
  foreach(group IN LISTS groups)
    get_property(images TARGET ${target} PROPERTY _GENCODE_IMAGES_${group})
    get_property(entries TARGET ${target} PROPERTY _GENCODE_FILES_${group})
    _gencode_cuda_files(files ${target} "${entries}")
    _gencode_source_flags(flags "${images}" "${lto}")
    _gencode_flag_files(${target} "${files}" "${flags}")
    list(APPEND grouped ${files})
  endforeach()
  _gencode_cuda_sources(files ${target})
  list(REMOVE_ITEM files ${grouped} "")
  _gencode_source_flags(flags "${own}" "${lto}")
  if(value MATCHES "^(all|all-major|native)$")
    set(flags -arch=${value})
  endif()
  _gencode_flag_files(${target} "${files}" "${flags}")
  set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES OFF)
  set(guard "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unplanned_source.h")
  target_compile_options(
    ${target}
    PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-include \"${guard}\">"
  )
endfunction()
