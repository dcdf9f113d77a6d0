# gencode detect
_gencode_include(base json)
_gencode_include(host probe)

# Answers with what the probe reports. No GPU is a refusal, with a JSON answer all the same.
function(_gencode_cli_detect out call)
  _gencode_cli_arguments(${call})
  _gencode_detect(detection)
  _gencode_get(${detection} status message driver gpus)
  set(table "")
  _gencode_add_line(table name capability SMs threads warp registers shared "shared opt-in" L2)
  set(gpus "")
  foreach(gpu IN LISTS detection_gpus)
    _gencode_unpack_found(gpu)
    _gencode_add_line(
      table "${found_name}" ${found_capability} ${found_sms} ${found_threads} ${found_warp}
      ${found_registers} ${found_shared} ${found_optin} ${found_l2}
    )
    _gencode_json_object(
      entry
      name:text:found_name
      capability:text:found_capability
      multiprocessors:number:found_sms
      threads_per_block:number:found_threads
      warp_size:number:found_warp
      registers_per_block:number:found_registers
      shared_memory_per_block:number:found_shared
      shared_memory_per_block_optin:number:found_optin
      l2_bytes:number:found_l2
    )
    _gencode_json_append(gpus "${entry}")
  endforeach()
  set(answer "")
  if(arg_JSON)
    _gencode_json_document(
      answer
      status:text:detection_status
      message:text:detection_message
      driver_version:text:detection_driver
      gpus:array:gpus
    )
  elseif(detection_status STREQUAL "ok")
    _gencode_columns(lines "  " "${table}")
    list(JOIN lines "\n" lines)
    _gencode_unescape(answer "driver for CUDA ${detection_driver}\n${lines}")
  endif()
  set(${out} "${answer}" PARENT_SCOPE)
  set(error "${detection_message}" PARENT_SCOPE)
endfunction()
