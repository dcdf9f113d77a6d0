# Gives each source of a target with groups its own architecture flags.
#
# CMake has archs only for whole targets. An object library for each group would lose what cannot
# be copied from the owner (private system includes, for one), so the sources stay in the target:
# its CUDA_ARCHITECTURES is switched off, and every CUDA file gets the flags of its group, or of
# the target. This runs at the end of the configure, when the list of files is complete.

# Adds the user's <sources> to <target> as the files of <group>. As for add_library, a relative name
# is in the source directory if it is there, and else will be made in the binary directory.
function(_gencode_add_group_files target group sources)
  string(REPLACE "\\;" ";" sources "${sources}")
  set(group_files "")
  foreach(entry IN LISTS sources)
    set(file "${entry}")
    if(NOT entry MATCHES "[<>]")
      cmake_path(ABSOLUTE_PATH entry NORMALIZE OUTPUT_VARIABLE file)
    endif()
    if(NOT file STREQUAL entry AND NOT EXISTS "${file}")
      get_source_file_property(generated "${file}" GENERATED)
      if(NOT generated)
        set(folder "${CMAKE_CURRENT_BINARY_DIR}")
        cmake_path(ABSOLUTE_PATH entry BASE_DIRECTORY "${folder}" NORMALIZE OUTPUT_VARIABLE file)
      endif()
    endif()
    list(APPEND group_files "${file}")
  endforeach()
  if(NOT group_files STREQUAL "")
    set_property(TARGET ${target} APPEND PROPERTY SOURCES "${group_files}")
  endif()
  _gencode_put(${group} files)
endfunction()

# Sets <out> to the CUDA files of the groups of <target>. For each of them, it sets <out>_<index> to
# its planned images, those of all its groups, and <out>_<index>_group to one of those.
function(_gencode_grouped_files out target)
  _gencode_groups_of(groups ${target})
  set(all "")
  foreach(group IN LISTS groups)
    _gencode_get(${group} plan files)
    _gencode_get(${group_plan} images)
    _gencode_cuda_files(files ${target} "${group_files}")
    foreach(file IN LISTS files)
      list(FIND all "${file}" index)
      if(index LESS 0)
        list(LENGTH all index)
        list(APPEND all "${file}")
        set(_gencode_images_${index} "${plan_images}")
      else()
        list(APPEND _gencode_images_${index} ${plan_images})
        _gencode_sort_images(_gencode_images_${index})
        _gencode_fold_images(_gencode_images_${index})
      endif()
      set(${out}_${index} "${_gencode_images_${index}}" PARENT_SCOPE)
      set(${out}_${index}_group ${group} PARENT_SCOPE)
    endforeach()
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# Gives <files> the <flags> where <target> compiles them; other targets may have them too. Where the
# generator expression <lto> holds, they build LTO code.
function(_gencode_flag_files target files flags lto)
  if(NOT lto STREQUAL "0")
    string(REPLACE "code=sm_" "code=$<IF:${lto},lto,sm>_" flags "${flags}")
  endif()
  if(NOT files STREQUAL "")
    list(APPEND flags -DGENCODE_SOURCE_PLANNED)
    set_property(
      SOURCE ${files} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
      "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,${target}>:${flags}>"
    )
  endif()
endfunction()

# Gives the files in the groups of <target> their flags, and sets <out> to them.
function(_gencode_flag_grouped_files out target compiler lto)
  _gencode_grouped_files(files ${target})
  set(index 0)
  set(plans "")
  foreach(file IN LISTS files)
    string(REPLACE ";" " " images "${files_${index}}")
    list(APPEND "_gencode_files_of ${images}" "${file}")
    list(APPEND plans "${images}")
    math(EXPR index "${index} + 1")
  endforeach()
  list(REMOVE_DUPLICATES plans)
  set_property(TARGET ${target} PROPERTY _GENCODE_IMAGE_SETS "${plans}")
  foreach(images IN LISTS plans)
    _gencode_variable(alike "_gencode_files_of ${images}")
    string(REPLACE " " ";" images "${images}")
    _gencode_flags(flags "${images}" ${compiler})
    _gencode_flag_files(${target} "${alike}" "${flags}" "${lto}")
  endforeach()
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

# Moves the archs of <target> onto its sources, if any group needs others than the target has.
# Sets <out> to whether it did, <out>_grouped to the images of the groups, and <out>_images to those
# and the target's. Its property _GENCODE_IMAGE_SETS gets each set of images that a file has.
function(_gencode_apply_groups out target compiler lto)
  get_target_property(value ${target} CUDA_ARCHITECTURES)
  _gencode_images_of_value(own "${value}")
  _gencode_groups_of(groups ${target})
  set(grouped "")
  set(differ FALSE)
  foreach(group IN LISTS groups)
    _gencode_get(${group} plan files)
    _gencode_get(${group_plan} images)
    if(NOT group_files STREQUAL "")
      list(APPEND grouped ${plan_images})
      list(REMOVE_DUPLICATES grouped)
      if(NOT plan_images STREQUAL own)
        set(differ TRUE)
      endif()
    endif()
  endforeach()
  set(all "${own}")
  list(APPEND all ${grouped})
  _gencode_sort_images(all)
  _gencode_fold_images(all)
  set(${out} ${differ} PARENT_SCOPE)
  set(${out}_grouped "${grouped}" PARENT_SCOPE)
  set(${out}_images "${all}" PARENT_SCOPE)
  string(REPLACE ";" " " own_text "${own}")
  if(NOT differ)
    set_property(TARGET ${target} PROPERTY _GENCODE_IMAGE_SETS "${own_text}")
    return()
  endif()

  _gencode_flag_grouped_files(files ${target} ${compiler} "${lto}")
  _gencode_cuda_sources(others ${target})
  list(REMOVE_ITEM others ${files} "")
  if(NOT others STREQUAL "")
    set_property(TARGET ${target} APPEND PROPERTY _GENCODE_IMAGE_SETS "${own_text}")
  endif()
  _gencode_flags(flags "${own}" ${compiler})
  if(value MATCHES "^(all|all-major|native)$")
    set(flags -arch=${value})
  endif()
  _gencode_flag_files(${target} "${others}" "${flags}" "${lto}")
  set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES OFF)
  set(guard "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unplanned_source.h")
  target_compile_options(
    ${target}
    PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:SHELL:-include \"${guard}\">"
  )
  if(CMAKE_GENERATOR MATCHES "^Visual Studio" AND CMAKE_VERSION VERSION_LESS 3.25)
    _gencode_fail(
      "Target ${target} has gencode_sources groups. Before CMake 3.25, the Visual Studio generator "
      "would add its own default arch to each.\n  Use CMake 3.25 or later, or the Ninja generator."
    )
    _gencode_return_on_error()
  endif()
endfunction()
