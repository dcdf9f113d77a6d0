# gencode_verify(<target> [KERNELS <glob>...])
#
# Fails the build unless the target's own kernels hold the images planned for them, and those
# that a <glob> matches are real on each of their GPUs.
function(gencode_verify target)
  _gencode_begin()
  _gencode_arguments(gencode_verify 1 "" "" KERNELS)
  _gencode_enrol_target(selection gencode_verify "${target}")
  string(REPLACE "\\;" ";" globs "${arg_KERNELS}")
  foreach(glob IN LISTS globs)
    _gencode_escape(glob "${glob}")
    set_property(TARGET ${target} APPEND PROPERTY _GENCODE_KERNELS "${glob}")
  endforeach()
  get_target_property(verified ${target} _GENCODE_VERIFIED)
  if(NOT verified)
    set_property(TARGET ${target} PROPERTY _GENCODE_VERIFIED TRUE)
    _gencode_add_verify_step(${target})
  endif()
endfunction()
