# The plans of targets and of their gencode_sources groups. Each is a value with these fields.
#
#   name       the group's, or "" for the sources outside any group
#   plan       the selection's plan, narrowed
#   images     its images; at the end of the configure, those that are really built
#   files      a group's sources
#
# The target properties _GENCODE_SELECTION and _GENCODE_GROUPS hold the selection and these values,
# the nameless one first.
_gencode_declare(group name plan images files)

# Gives <target> the group <group_name> with <group_plan>, and sets <out> to it.
function(_gencode_add_group out target group_name group_plan)
  _gencode_get(${group_plan} images)
  set(group_images "${plan_images}")
  _gencode_new(group name plan images)
  set_property(TARGET ${target} APPEND PROPERTY _GENCODE_GROUPS ${group})
  set(${out} ${group} PARENT_SCOPE)
endfunction()

# Sets <out> to the named groups of <target>, and <out>_own to the nameless one.
function(_gencode_groups_of out target)
  _gencode_property(groups TARGET ${target} PROPERTY _GENCODE_GROUPS)
  list(POP_FRONT groups own)
  set(${out} "${groups}" PARENT_SCOPE)
  set(${out}_own ${own} PARENT_SCOPE)
endfunction()

# Puts <target> under Gencode's care for the public <command>, and sets <out> to its selection.
function(_gencode_enrol_target out command target)
  _gencode_check_target(${command} "${target}")
  _gencode_raise()
  _gencode_property(selection TARGET ${target} PROPERTY _GENCODE_SELECTION)
  if(selection STREQUAL "")
    get_target_property(dir ${target} SOURCE_DIR)
    _gencode_selection_of(selection "${dir}")
    if(selection STREQUAL "")
      set(selection "${_GENCODE_SELECTION}")
    endif()
    get_cmake_property(languages ENABLED_LANGUAGES)
    if(selection STREQUAL "")
      set(error "${command}(${target}) has no request to work on.\n  Call gencode_select first.")
    elseif(NOT "CUDA" IN_LIST languages)
      set(error "${command}(${target}) needs the compiler.\n  Call enable_language(CUDA) first.")
    endif()
    _gencode_raise()
    _gencode_settle(${selection})
    _gencode_get(${selection} plan)
    set_property(TARGET ${target} PROPERTY _GENCODE_SELECTION ${selection})
    _gencode_add_group(group ${target} "" ${selection_plan})
    set_property(GLOBAL APPEND PROPERTY _gencode_targets ${target})
  endif()
  set(${out} ${selection} PARENT_SCOPE)
endfunction()

# Sets <out> to the plan of <selection> for code with the user's <supports> and <requires>, and with
# the list of <switches> turned on. Large projects ask the same many times.
function(_gencode_narrow_selection out selection supports requires switches)
  string(MD5 key "${selection}/${supports}/${requires}/${switches}")
  _gencode_global(plan narrowed_${key})
  if(plan STREQUAL "")
    _gencode_get(${selection} plan)
    _gencode_get(${selection_plan} items compiler options)
    _gencode_copy(options ${plan_options})
    _gencode_turn_on(${options} ${switches})
    _gencode_constrain(${options} "${supports}" "${requires}" ${plan_compiler})
    _gencode_raise()
    _gencode_plan(plan "${plan_items}" ${plan_compiler} ${options})
    _gencode_raise()
    _gencode_lost_phrase(lost ${plan})
    set_property(GLOBAL PROPERTY _gencode_narrowed_${key} ${plan})
    set_property(GLOBAL PROPERTY _gencode_left_out_${plan} "${lost}")
  endif()
  set(${out} ${plan} PARENT_SCOPE)
endfunction()

# Prints what <title> leaves out with a <plan> from _gencode_narrow_selection.
function(_gencode_print_narrowing title plan)
  _gencode_get(${plan} images)
  _gencode_global(lost left_out_${plan})
  if(plan_images STREQUAL "")
    _gencode_message(STATUS "${title} is not built: it serves none of ${lost}")
  elseif(NOT lost STREQUAL "")
    _gencode_message(STATUS "${title} leaves out ${lost}")
  endif()
endfunction()

# Has the groups of <target> tell what is built, whatever the project has done since they were planned.
function(_gencode_note_built_images target compiler)
  _gencode_groups_of(groups ${target})
  _gencode_target_images(built ${target} ${compiler})
  set(group_images "${built}")
  if(built STREQUAL "")
    _gencode_default_images(group_images ${compiler})
    list(JOIN group_images " " default)
    set(text "Target ${target} has no CUDA_ARCHITECTURES left, so it gets the compiler's default:")
    _gencode_message(WARNING "${text} ${default}.\n  Look for code that sets that property to OFF.")
  endif()
  _gencode_put(${groups_own} images)
  if(NOT built_flags STREQUAL "")
    _gencode_images_built(extra "${built_flags}" "" ${compiler})
    foreach(group IN LISTS groups)
      _gencode_get(${group} images)
      if(NOT group_images STREQUAL "")
        list(APPEND group_images ${extra})
        _gencode_sort_images(group_images)
        _gencode_put(${group} images)
      endif()
    endforeach()
  endif()
endfunction()
