include_guard(GLOBAL)

# gencode_sources(<target> NAME <name> SOURCES <file>... [SUPPORTS <item>...]
#                 [REQUIRES <feature>...] [DEFINE <macro>] [RESULT <var>])
#
# Adds files that are built for the part of the request that they can serve, and defines <macro>
# for the whole target. If that part is empty, it does neither. <var> gets the images.
function(gencode_sources target)
  _gencode_begin()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;DEFINE;RESULT" "SOURCES;SUPPORTS;REQUIRES")
  _gencode_check_arguments(gencode_sources NAME SOURCES)
  _gencode_use(project/kernels)
  _gencode_enrol_target(id gencode_sources "${target}")
  _gencode_escape(name "${arg_NAME}")
  string(REPLACE "-" "_" key "${name}")
  get_target_property(taken ${target} _GENCODE_HAS_GROUP_${key})
  if(NOT name MATCHES "^[-A-Za-z0-9_]+$")
    set(error "gencode_sources: \"${name}\" cannot be a NAME.\n  Use letters, digits, _ and -.")
  elseif(taken)
    set(error "Target ${target} already has a group \"${name}\".\n  Give each call its own NAME.")
  elseif(
    DEFINED arg_DEFINE
    AND NOT arg_DEFINE MATCHES "^[A-Za-z_][A-Za-z0-9_]*(=[-A-Za-z0-9_.]*)?$"
  )
    _gencode_escape(macro "${arg_DEFINE}")
    set(error "gencode_sources: \"${macro}\" is no macro to DEFINE.\n  Write it as HAVE_HOPPER.")
  endif()
  _gencode_raise()
  set(arg_PTX_ONLY FALSE)
  _gencode_narrow_selection(${id})
  set_property(TARGET ${target} PROPERTY _GENCODE_HAS_GROUP_${key} TRUE)
  set_property(TARGET ${target} APPEND PROPERTY _GENCODE_GROUPS ${name})
  set_property(TARGET ${target} PROPERTY _GENCODE_IMAGES_${name} "${kernel_images}")
  if(NOT kernel_images STREQUAL "")
    _gencode_add_group_files(${target} ${name} "${arg_SOURCES}")
    if(DEFINED arg_DEFINE)
      target_compile_definitions(${target} PRIVATE ${arg_DEFINE})
    endif()
  endif()
  _gencode_note_kernel(${target} ${target}/${name})
  if(DEFINED arg_RESULT)
    set(${arg_RESULT} "${kernel_images}" PARENT_SCOPE)
  endif()
endfunction()
