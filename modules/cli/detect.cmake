# gencode detect
include_guard(GLOBAL)

# Answers with what the probe reports. No GPU is a refusal, with a JSON answer all the same.
function(_gencode_cli_detect)
  _gencode_use(detect)
  _gencode_detect()
  set(table "name|capability|SMs|threads|warp|registers|shared|shared opt-in|L2" ${detect_gpus})
  if(arg_JSON)
    set(gpus "")
    foreach(gpu IN LISTS detect_gpus)
      _gencode_unpack(gpu name capability sms threads warp registers shared optin l2)
      _gencode_json_object(
        entry
        name:text:name
        capability:text:capability
        multiprocessors:number:sms
        threads_per_block:number:threads
        warp_size:number:warp
        registers_per_block:number:registers
        shared_memory_per_block:number:shared
        shared_memory_per_block_optin:number:optin
        l2_bytes:number:l2
      )
      _gencode_json_append(gpus "${entry}")
    endforeach()
    _gencode_json_document(
      answer
      status:text:detect_status
      message:text:detect_message
      driver_version:text:detect_driver
      gpus:array:gpus
    )
  elseif(detect_status STREQUAL "ok")
    _gencode_columns(lines "  " "${table}")
    list(JOIN lines "\n" lines)
    _gencode_unescape(answer "driver for CUDA ${detect_driver}\n${lines}")
  endif()
  set(answer "${answer}" PARENT_SCOPE)
  set(error "${detect_message}" PARENT_SCOPE)
endfunction()
