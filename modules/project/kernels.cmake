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
    _gencode_the(configure)
    _gencode_append(${configure} targets ${target})
  endif()
  set(${out} ${selection} PARENT_SCOPE)
endfunction()

# Sets <out> to the plans of the groups of <target> that the user's <text> names, and <out>_rest to
# the text without those names.
function(_gencode_named_groups out target text)
  set(plans "")
  string(REPLACE "\\;" ";" text ";${text};")
  string(REGEX MATCHALL "[-A-Za-z0-9_.+]+" words "${text}")
  foreach(word IN LISTS words)
    string(REPLACE "-" "_" key "${word}")
    get_target_property(group ${target} _GENCODE_GROUP_${key})
    if(group AND text MATCHES "[;, ]${word}[;, ]")
      _gencode_get(${group} plan)
      list(APPEND plans ${group_plan})
      string(REGEX REPLACE "([;, ])${word}([;, ])" "\\1\\2" text "${text}")
    endif()
  endforeach()
  if(text MATCHES "^[;, ]*$")
    set(text "")
  endif()
  set(${out} "${plans}" PARENT_SCOPE)
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()

# Sets <out> to the plan for code of <target> with the user's <supports>, <requires> and <except>,
# and with the list of <switches> turned on. Large projects ask the same many times.
function(
  _gencode_narrow_selection
  out
  target
  supports
  requires
  except
  switches
)
  get_target_property(selection ${target} _GENCODE_SELECTION)
  _gencode_named_groups(others ${target} "${except}")
  string(MD5 key "${supports}/${requires}/${others}/${others_rest}/${switches}")
  _gencode_get_entry(plan ${selection} narrowed ${key})
  if(plan STREQUAL "")
    _gencode_get(${selection} plan)
    _gencode_get(${selection_plan} items compiler options)
    _gencode_copy(options ${plan_options})
    _gencode_turn_on(${options} ${switches})
    _gencode_constrain(${options} "${supports}" "${requires}" "${others_rest}" ${plan_compiler})
    if(error_code STREQUAL "unknown-name" AND NOT others_rest STREQUAL "")
      string(
        APPEND error
        "\n  EXCEPT can also name a group of ${target}, once that has been added."
      )
    endif()
    _gencode_raise()
    foreach(other IN LISTS others)
      _gencode_get(${other} rows)
      _gencode_entries_of_rows(entries "${plan_rows}")
      _gencode_constraint(constraint EXCEPT "" "${entries}")
      _gencode_append(${options} constraints "${constraint}")
    endforeach()
    _gencode_plan(plan "${plan_items}" ${plan_compiler} ${options})
    _gencode_raise()
    _gencode_lost_phrase(plan_left_out ${plan})
    _gencode_put(${plan} left_out)
    _gencode_put_entry(${selection} narrowed ${key} ${plan})
  endif()
  set(${out} ${plan} PARENT_SCOPE)
endfunction()

# Prints what <title> leaves out with a <plan> from _gencode_narrow_selection.
function(_gencode_print_narrowing title plan)
  _gencode_get(${plan} images left_out)
  if(plan_images STREQUAL "")
    _gencode_message(STATUS "${title} is not built: it serves none of ${plan_left_out}")
  elseif(NOT plan_left_out STREQUAL "")
    _gencode_message(STATUS "${title} leaves out ${plan_left_out}")
  endif()
endfunction()

# Has the groups of <target> tell what is built, whatever the project has done since they were
# planned.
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
