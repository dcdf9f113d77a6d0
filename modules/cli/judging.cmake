# What the commands share that hand over to the judge.
_gencode_include(resolve judged_gpus)

# Sets <out> to the CUDA version of the driver that <call> names, or to "".
function(_gencode_cli_driver out call)
  _gencode_cli_arguments(${call})
  set(driver "")
  if(NOT arg_DRIVER STREQUAL "")
    _gencode_driver_version(driver "${arg_DRIVER}")
    _gencode_return_on_error()
  endif()
  set(${out} "${driver}" PARENT_SCOPE)
endfunction()

# Sets <out> to the folder that the launcher has made for this call, and removes afterwards.
function(_gencode_cli_scratch out)
  _gencode_getenv(folder _GENCODE_SCRATCH)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  set(${out} "${folder}" PARENT_SCOPE)
endfunction()

# Saves <job> with the switches of <call> for the launcher, and sets <out> to the judge.
function(_gencode_cli_hand_over out call job)
  _gencode_get(${call} command)
  _gencode_cli_grammar(takes ${call_command})
  foreach(switch IN LISTS takes_switches)
    _gencode_cli_values(value ${call} ${switch})
    _gencode_add_switch_to_job(job ${switch} "${value}")
  endforeach()
  _gencode_cli_scratch(folder)
  _gencode_add_text_to_job(job scratch "${folder}")
  _gencode_save_job("${folder}/job" ${call_command} "${job}")
  _gencode_ready_program(judge judge "${folder}")
  _gencode_return_on_error()
  set(${out} "${judge}" PARENT_SCOPE)
endfunction()
