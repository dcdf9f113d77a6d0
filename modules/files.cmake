# Where Gencode writes.
include_guard(GLOBAL)

# Sets <out> to a folder for working files: a lasting one in the build folder, or a fresh one
# under `cmake -P`. Hand it to _gencode_release_work_dir afterwards.
function(_gencode_work_dir out)
  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(role STREQUAL "PROJECT")
    set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/gencode")
    file(MAKE_DIRECTORY "${folder}")
  else()
    execute_process(
      COMMAND mktemp -d
      OUTPUT_VARIABLE folder
      ERROR_VARIABLE cause
      RESULT_VARIABLE status
      OUTPUT_STRIP_TRAILING_WHITESPACE
      ERROR_STRIP_TRAILING_WHITESPACE
    )
    if(NOT status EQUAL 0)
      _gencode_escape(cause "${cause} (${status})")
      set(error "mktemp cannot make a temporary folder: ${cause}" PARENT_SCOPE)
      return()
    endif()
  endif()
  set(${out} "${folder}" PARENT_SCOPE)
endfunction()

# Removes <folder> if _gencode_work_dir made it for one use.
function(_gencode_release_work_dir folder)
  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  if(NOT role STREQUAL "PROJECT")
    file(REMOVE_RECURSE "${folder}")
  endif()
endfunction()

# Writes <content> unless <path> already holds it. file(CONFIGURE) would evaluate the content.
function(_gencode_write_if_changed path content)
  if(EXISTS "${path}")
    file(READ "${path}" old)
    if(old STREQUAL content)
      return()
    endif()
  endif()
  file(WRITE "${path}" "${content}")
endfunction()

# Sets <out> to the rows of one of our own tables in data/, as records with "" for "-".
function(_gencode_read_data out name)
  get_property(rows GLOBAL PROPERTY _gencode_data_${name})
  if("${rows}" STREQUAL "")
    file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../data/${name}.tsv" text)
    _gencode_escape(text "${text}")
    string(REPLACE "\t-" "\t" text "${text}")
    string(REPLACE "\t" "|" text "${text}")
    string(STRIP "${text}" text)
    string(REPLACE "\n" ";" rows "${text}")
    list(POP_FRONT rows)
    set_property(GLOBAL PROPERTY _gencode_data_${name} "${rows}")
  endif()
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# Sets <out> to the row of data/<name>.tsv whose first cell matches <pattern>, or to "".
function(_gencode_data_row out name pattern)
  get_property(row GLOBAL PROPERTY "_gencode_row_${name}_${pattern}")
  if(NOT row)
    _gencode_read_data(rows ${name})
    set(row "")
    if(";${rows}" MATCHES ";(${pattern}\\|[^;]*)")
      set(row "${CMAKE_MATCH_1}")
      set_property(GLOBAL PROPERTY "_gencode_row_${name}_${pattern}" "${row}")
    endif()
  endif()
  set(${out} "${row}" PARENT_SCOPE)
endfunction()

# Sets <out> to Gencode's version.
function(_gencode_version out)
  file(STRINGS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../data/version.txt" version)
  set(${out} "${version}" PARENT_SCOPE)
endfunction()
