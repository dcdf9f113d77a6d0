# Jobs: what CMake hands to the program. src/base/record.hpp describes their text.
_gencode_include(host own_programs)

# Appends the line `<key> <value>` to the job in the variable <job>, for each escaped value that
# follows.
function(_gencode_add_to_job _gencode_job key)
  foreach(value IN LISTS ARGN)
    _gencode_unescape(value "${value}")
    string(REPLACE "\n" "\n\t" value "${value}")
    string(APPEND ${_gencode_job} "${key} ${value}\n")
  endforeach()
  set(${_gencode_job} "${${_gencode_job}}" PARENT_SCOPE)
endfunction()

# The same for one <text> that is not escaped, such as a path.
function(_gencode_add_text_to_job _gencode_job key text)
  string(REPLACE "\n" "\n\t" text "${text}")
  set(${_gencode_job} "${${_gencode_job}}${key} ${text}\n" PARENT_SCOPE)
endfunction()

# The same for a switch, which is on if <value> is true.
function(_gencode_add_switch_to_job _gencode_job key value)
  if(value)
    set(${_gencode_job} "${${_gencode_job}}${key} TRUE\n" PARENT_SCOPE)
  endif()
endfunction()

# Writes <job>, for the program's <task>, to the file <path>.
function(_gencode_save_job path task job)
  file(WRITE "${path}" "task ${task}\n${job}end\n")
endfunction()

# Has the program do <task> with <job>, which is kept in the file <path>. Sets <out> to what it
# prints, escaped, and <out>_ok to whether it has passed what it judged.
function(_gencode_run_judge out path task job)
  cmake_path(GET path PARENT_PATH folder)
  _gencode_ready_program(judge ${task} "${folder}")
  _gencode_return_on_error()
  _gencode_save_job("${path}" ${task} "${job}")
  execute_process(
    COMMAND "${judge}" --x-job "${path}"
    OUTPUT_VARIABLE output
    ERROR_VARIABLE complaint
    RESULT_VARIABLE status
  )
  _gencode_escape(output "${output}")
  if(NOT status STREQUAL "0" AND output STREQUAL "")
    _gencode_escape(complaint "${status} ${complaint}")
    string(STRIP "${complaint}" complaint)
    set(error "Gencode's program failed: ${complaint}" PARENT_SCOPE)
  endif()
  string(COMPARE EQUAL "${status}" 0 is_ok)
  set(${out} "${output}" PARENT_SCOPE)
  set(${out}_ok ${is_ok} PARENT_SCOPE)
endfunction()
