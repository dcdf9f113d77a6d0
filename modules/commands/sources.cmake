# gencode_sources(<target> NAME <name> SOURCES <file>... [SUPPORTS <item>...]
#                 [REQUIRES <feature>...] [EXCEPT <item or group>...] [AS_LISTED] [MINIMAL]
#                 [DEFINE <macro>...] [RESULT <var>])
#
# Adds files that are built for the part of the request that they can serve, and defines each
# <macro> for the whole target. If that part is empty, it does neither. <var> gets the images.
function(gencode_sources target)
  _gencode_begin()
  _gencode_arguments(
    gencode_sources 1 "AS_LISTED;MINIMAL" "NAME;RESULT"
    "SOURCES;SUPPORTS;REQUIRES;EXCEPT;DEFINE" NAME SOURCES?
  )
  _gencode_enrol_target(selection gencode_sources "${target}")
  _gencode_escape(name "${arg_NAME}")
  string(REPLACE "-" "_" key "${name}")
  get_target_property(taken ${target} _GENCODE_GROUP_${key})
  if(NOT name MATCHES "^[-A-Za-z0-9_]+$")
    set(error "gencode_sources: \"${name}\" cannot be a NAME.\n  Use letters, digits, _ and -.")
  elseif(taken)
    set(error "Target ${target} already has a group \"${name}\".\n  Give each call its own NAME.")
  endif()
  string(REPLACE "\\;" ";" macros "${arg_DEFINE}")
  foreach(macro IN LISTS macros)
    if(NOT macro MATCHES "^[A-Za-z_][A-Za-z0-9_]*(=[-A-Za-z0-9_.]*)?$")
      _gencode_escape(macro "${macro}")
      set(error "gencode_sources: \"${macro}\" is no macro to DEFINE.\n  Write it as HAVE_HOPPER.")
    endif()
  endforeach()
  _gencode_raise()
  _gencode_switches(switches AS_LISTED MINIMAL)
  _gencode_narrow_selection(
    plan ${target} "${arg_SUPPORTS}" "${arg_REQUIRES}" "${arg_EXCEPT}" "${switches}"
  )
  _gencode_add_group(group ${target} ${name} ${plan})
  set_property(TARGET ${target} PROPERTY _GENCODE_GROUP_${key} ${group})
  _gencode_get(${plan} images)
  if(NOT plan_images STREQUAL "")
    _gencode_add_group_files(${target} ${group} "${arg_SOURCES}")
    target_compile_definitions(${target} PRIVATE ${macros})
  endif()
  _gencode_print_narrowing(${target}/${name} ${plan})
  if(NOT arg_RESULT STREQUAL "")
    set(${arg_RESULT} "${plan_images}" PARENT_SCOPE)
  endif()
endfunction()
