# Reads the tables in data/.

# Sets <out> to the rows of one of our own tables in data/, as records with "" for "-".
function(_gencode_read_data out name)
  _gencode_global(rows data_${name})
  if(rows STREQUAL "")
    file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../data/${name}.tsv" text)
    _gencode_escape(text "${text}")
    string(REPLACE "\t-" "\t" text "${text}")
    string(REPLACE "\t" "|" text "${text}")
    string(STRIP "${text}" text)
    string(FIND "${text}" "\n" at)
    math(EXPR at "${at} + 1")
    string(SUBSTRING "${text}" ${at} -1 text)
    string(REPLACE "\n" ";" rows "${text}")
    set_property(GLOBAL PROPERTY _gencode_data_${name} "${rows}")
  endif()
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# Sets <out> to the first row of data/<name>.tsv whose leading cells match the patterns that
# follow, or to "".
function(_gencode_data_row out name)
  _gencode_read_data(rows ${name})
  string(REPLACE ";" "\\|" pattern "${ARGN}")
  if(";${rows}" MATCHES ";(${pattern}\\|[^;]*)")
    set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  else()
    set(${out} "" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the first column of data/<name>.tsv.
function(_gencode_data_keys out name)
  _gencode_read_data(rows ${name})
  string(REGEX REPLACE "\\|[^;]*" "" keys "${rows}")
  set(${out} "${keys}" PARENT_SCOPE)
endfunction()

# Sets <out> to Gencode's version.
function(_gencode_version out)
  file(STRINGS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../data/version.txt" version)
  set(${out} "${version}" PARENT_SCOPE)
endfunction()
