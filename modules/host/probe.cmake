# Runs the probe. What it finds is a value with these fields.
#   status, message   the message is "" if the status is ok
#   driver            the driver's CUDA version, or ""
#   gpus              records for _gencode_unpack_found
_gencode_include(host own_programs)
_gencode_declare(detection status message driver gpus)

# Splits the GPU in the variable <gpu> into found_* variables.
macro(_gencode_unpack_found gpu)
  _gencode_unpack(
    ${gpu}
    found_name found_capability found_sms found_threads found_warp found_registers found_shared
    found_optin found_l2
  )
endmacro()

# Sets <out> to the probe's time limit in seconds.
function(_gencode_detect_timeout out)
  _gencode_setting(seconds GENCODE_DETECT_TIMEOUT)
  if(NOT seconds MATCHES "^[0-9]+(\\.[0-9]+)?$" OR NOT seconds GREATER 0)
    if(NOT seconds STREQUAL "")
      _gencode_escape(seconds "${seconds}")
      _gencode_message(WARNING "GENCODE_DETECT_TIMEOUT is \"${seconds}\", not seconds. Using 20.")
    endif()
    set(seconds 20)
  endif()
  set(${out} ${seconds} PARENT_SCOPE)
endfunction()

# Sets <out> to what the probe in <folder> prints; a status line is made up where it has none.
function(_gencode_run_probe out folder)
  _gencode_installed_program(program)
  set(arguments --x-probe)
  if(program STREQUAL "")
    _gencode_version(version)
    set(program "${folder}/probe-${version}.exe")
    set(arguments "")
    _gencode_starts(ready "${program}")
    if(NOT ready)
      _gencode_working_compiler(compiler "${program}" project environment path cuda)
    endif()
  endif()
  if(NOT error STREQUAL "")
    string(REGEX REPLACE "[ \r\n]+" " " complaint "${error}")
    _gencode_unescape(complaint "${complaint}")
    set(
      ${out} "gencode: status no-probe Gencode's probe could not be built. ${complaint}"
      PARENT_SCOPE
    )
    return()
  endif()
  _gencode_detect_timeout(seconds)
  execute_process(
    COMMAND "${program}" ${arguments}
    TIMEOUT ${seconds}
    OUTPUT_VARIABLE output
    RESULT_VARIABLE status
    ERROR_QUIET
  )
  if(status MATCHES "timeout")
    set(output "gencode: status timeout no answer in ${seconds} s")
  elseif(NOT status EQUAL 0 OR NOT output MATCHES "gencode: status ")
    set(output "gencode: status crash the probe ended with: ${status}")
  endif()
  set(${out} "${output}" PARENT_SCOPE)
endfunction()

# Sets <out> to the sentences for a <status> other than ok, with the probe's <detail>.
function(_gencode_detect_message out status detail)
  _gencode_read_data(rows detection)
  foreach(row IN LISTS rows)
    _gencode_unpack(row own ending text cure)
    string(REPLACE "*" "" ending "${ending}")
    if(own STREQUAL status AND "${detail}." MATCHES "${ending}\\.$")
      break()
    endif()
  endforeach()
  string(REPLACE "{}" "${detail}" text "${text}")
  if(status STREQUAL "no-device" AND DEFINED ENV{CUDA_VISIBLE_DEVICES})
    _gencode_escape(visible "$ENV{CUDA_VISIBLE_DEVICES}")
    string(APPEND text " CUDA_VISIBLE_DEVICES is \"${visible}\".")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets <out> to the probe's output, from one run for each configure.
function(_gencode_probe_output out)
  set(memo "probe $ENV{CUDA_VISIBLE_DEVICES} $ENV{LD_LIBRARY_PATH}")
  _gencode_global(output "${memo}")
  if(CMAKE_CROSSCOMPILING)
    set(output "gencode: status cross-compiling CMAKE_CROSSCOMPILING is on")
  elseif(NOT CMAKE_SYSTEM_LOADED AND (CMAKE_TOOLCHAIN_FILE OR CMAKE_SYSTEM_NAME))
    set(output "gencode: status cross-compiling a toolchain is given, and only after project()")
    string(APPEND output " is it known whether it is for this machine")
  elseif(output STREQUAL "")
    _gencode_work_dir(folder)
    if(error STREQUAL "")
      _gencode_run_probe(output "${folder}")
      _gencode_release_work_dir("${folder}")
    else()
      _gencode_unescape(output "gencode: status no-probe ${error}")
    endif()
    set_property(GLOBAL PROPERTY "_gencode_${memo}" "${output}")
  endif()
  set(${out} "${output}" PARENT_SCOPE)
endfunction()

# Sets <out> to what the probe finds.
function(_gencode_detect out)
  _gencode_probe_output(output)
  _gencode_escape(output "${output}")
  string(REGEX MATCHALL "gencode: [^\r\n]*" lines "${output}")
  set(driver "")
  set(gpus "")
  string(REPEAT " -?[0-9]+" 7 limits)
  foreach(line IN LISTS lines)
    if(line MATCHES "^gencode: driver ([1-9][0-9]*)")
      math(EXPR major "${CMAKE_MATCH_1} / 1000")
      math(EXPR minor "${CMAKE_MATCH_1} % 1000 / 10")
      set(driver ${major}.${minor})
    elseif(line MATCHES "^gencode: gpu ([1-9][0-9]?) ([0-9])(${limits}) (.*)")
      string(REPLACE " " "|" values "${CMAKE_MATCH_3}")
      list(APPEND gpus "${CMAKE_MATCH_4}|${CMAKE_MATCH_1}.${CMAKE_MATCH_2}${values}")
    elseif(line MATCHES "^gencode: gpu (-?[0-9]+) (-?[0-9]+)")
      set(status driver-error)
      set(detail "it gives ${CMAKE_MATCH_1}.${CMAKE_MATCH_2} as a capability")
      break()
    elseif(line MATCHES "^gencode: status ([a-z-]+) ?(.*)")
      set(status ${CMAKE_MATCH_1})
      set(detail "${CMAKE_MATCH_2}")
    endif()
  endforeach()
  set(message "")
  if(NOT status STREQUAL "ok")
    set(gpus "")
    _gencode_detect_message(message ${status} "${detail}")
  endif()
  foreach(name IN ITEMS status message driver gpus)
    set(detection_${name} "${${name}}")
  endforeach()
  _gencode_new(detection status message driver gpus)
  set(${out} ${detection} PARENT_SCOPE)
endfunction()
