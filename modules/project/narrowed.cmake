# Tells the judge which objects of a build lack a GPU on purpose: see src/run/products/collect.cpp.

# Records that the project builds <target> for only some of the GPUs, or with any files that follow,
# those.
function(_gencode_declare_narrowed target)
  set_property(TARGET ${target} PROPERTY _GENCODE_DECLARED TRUE)
  set_property(TARGET ${target} APPEND PROPERTY _GENCODE_DECLARED_FILES ${ARGN})
endfunction()

# Records what gencode_target and gencode_sources have narrowed of <target>, which <selection> is in
# force for.
function(_gencode_declare_groups target selection)
  _gencode_get(${selection} plan)
  _gencode_groups_of(groups ${target})
  _gencode_get(${groups_own} plan)
  if(NOT group_plan STREQUAL selection_plan)
    _gencode_declare_narrowed(${target})
    return()
  endif()
  foreach(group IN LISTS groups)
    _gencode_get(${group} files)
    if(NOT group_files STREQUAL "")
      _gencode_declare_narrowed(${target} ${group_files})
    endif()
  endforeach()
endfunction()

# Writes what has been recorded of <targets> into the build folder.
function(_gencode_write_narrowed targets)
  set(text "")
  foreach(target IN LISTS targets)
    get_target_property(declared ${target} _GENCODE_DECLARED)
    if(declared)
      _gencode_property(files TARGET ${target} PROPERTY _GENCODE_DECLARED_FILES)
      set(others "")
      if(NOT files STREQUAL "")
        _gencode_cuda_sources(others ${target})
        list(REMOVE_ITEM others ${files})
      endif()
      list(TRANSFORM files REPLACE "(.+)" ".source \\1\n")
      list(TRANSFORM others REPLACE "(.+)" ".other \\1\n")
      string(CONCAT files "" ${files} ${others})
      string(APPEND text "target ${target}\n${files}")
    endif()
  endforeach()
  _gencode_work_dir(folder)
  _gencode_write_if_changed("${folder}/narrowed" "${text}end\n")
endfunction()
