# gencode_verify(<target>)
#
# Fails the build unless the target's own kernels hold the images planned for them.
function(gencode_verify target)
  _gencode_begin()
  _gencode_arguments(gencode_verify 1 "" "" "")
  _gencode_enrol_target(selection gencode_verify "${target}")
  get_target_property(verified ${target} _GENCODE_VERIFIED)
  if(NOT verified)
    set_property(TARGET ${target} PROPERTY _GENCODE_VERIFIED TRUE)
    _gencode_add_verify_step(${target})
  endif()
endfunction()
