# gencode_target(<target> [SUPPORTS <item>...] [REQUIRES <feature>...] [EXCEPT <item or group>...]
#                [AS_LISTED] [MINIMAL] [PTX_ONLY] [RESULT <var>])
#
# Builds the target for the part of the request that its code can serve. <var> gets the images.
function(gencode_target target)
  _gencode_begin()
  _gencode_arguments(
    gencode_target 1 "AS_LISTED;MINIMAL;PTX_ONLY" RESULT "SUPPORTS;REQUIRES;EXCEPT"
  )
  _gencode_enrol_target(selection gencode_target "${target}")
  _gencode_switches(switches AS_LISTED MINIMAL PTX_ONLY)
  _gencode_narrow_selection(
    group_plan ${target} "${arg_SUPPORTS}" "${arg_REQUIRES}" "${arg_EXCEPT}" "${switches}"
  )
  _gencode_refuse_empty_plan("Target ${target} cannot be built. Its code" ${group_plan})
  _gencode_raise()
  _gencode_get(${group_plan} images compiler)
  _gencode_cmake_value(value "${plan_images}" ${plan_compiler})
  set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES "${value}" _GENCODE_NARROWED TRUE)
  _gencode_groups_of(groups ${target})
  _gencode_put(${groups_own} plan)
  _gencode_print_narrowing(${target} ${group_plan})
  if(NOT arg_RESULT STREQUAL "")
    set(${arg_RESULT} "${plan_images}" PARENT_SCOPE)
  endif()
endfunction()
