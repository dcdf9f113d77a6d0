# Runs the reader, and turns what it prints into values: see model/binaries.cmake.

# Sets <out> to a binary for the <lines> that the reader printed about one file.
function(_gencode_binary_of_lines out lines)
  list(POP_FRONT lines head)
  _gencode_unpack(head word binary_name binary_kind binary_machine binary_toolkit)
  foreach(
    name
    IN
    ITEMS problem part hidden lacks size
  )
    set(found "${lines}")
    list(FILTER found INCLUDE REGEX "^${name}\\|")
    list(TRANSFORM found REPLACE "^${name}\\|(.*)" "\\1")
    set(found_${name} "${found}")
  endforeach()
  set(binary_problem "${found_problem}")
  set(binary_parts "${found_part}")
  set(binary_hidden "${found_hidden}")
  set(binary_lacks "${found_lacks}")
  set(binary_sizes "${found_size}")
  _gencode_new(binary name kind machine toolkit problem parts hidden lacks sizes)
  set(${out} ${binary} PARENT_SCOPE)
endfunction()

# Sets <out> to the binaries that the reader finds with the escaped <arguments>: its options, and
# absolute paths. <work> is a folder to write in.
function(_gencode_read_binaries out work arguments)
  _gencode_global(reader reader)
  if(reader STREQUAL "")
    _gencode_ready_program(reader reader "${work}")
    _gencode_return_on_error()
    set_property(GLOBAL PROPERTY _gencode_reader "${reader}")
  endif()
  list(JOIN arguments "\n" text)
  _gencode_unescape(text "${text}\n")
  string(RANDOM LENGTH 12 list)
  set(list "${work}/arguments-${list}")
  file(WRITE "${list}" "${text}")
  execute_process(
    COMMAND "${reader}" --list "${list}"
    OUTPUT_VARIABLE output
    ERROR_VARIABLE complaint
    RESULT_VARIABLE status
  )
  file(REMOVE "${list}")
  if(NOT status STREQUAL "0")
    _gencode_escape(complaint "${status} ${complaint}")
    string(STRIP "${complaint}" complaint)
    set(error "Gencode's reader failed: ${complaint}" PARENT_SCOPE)
    return()
  endif()
  string(REPLACE "\nfile|" ";file|" files "${output}")
  set(binaries "")
  foreach(file IN LISTS files)
    string(REGEX MATCHALL "[^\r\n]+" lines "${file}")
    _gencode_binary_of_lines(binary "${lines}")
    list(APPEND binaries ${binary})
  endforeach()
  set(${out} "${binaries}" PARENT_SCOPE)
endfunction()
