# The file that `gencode export` prints: exported.cmake.in, around a table of plans.
#
#   toolkits   all of the table, oldest first
#   starts     those at which the plan changes
#   bodies     for each of those, escaped CMake code
_gencode_declare(table toolkits starts bodies)

# Sets <out> to a line of code that prints the escaped <text> about <toolkit> in the <mode>.
function(_gencode_exported_message out mode text toolkit)
  _gencode_unescape(text "${text}")
  string(REGEX REPLACE "[\\\\\"$@]" "\\\\\\0" text "${text}")
  string(REGEX REPLACE "[\r\n]+ *" " " text "${text}")
  string(REGEX REPLACE "(by|from) CUDA ${toolkit}" "\\1 CUDA \${_cuda_version}" text "${text}")
  set(${out} "  message(${mode} \"${text}\")\n" PARENT_SCOPE)
endfunction()

# Adds <toolkit> to <table>, with its <plan> or else its escaped <refusal>.
function(_gencode_add_table_row table toolkit plan refusal)
  if(refusal STREQUAL "")
    _gencode_get(${plan} images extra_flags warnings)
    string(REPLACE ";" " " body "  set(_cuda_archs ${plan_images})\n")
    if(NOT plan_extra_flags STREQUAL "")
      string(REPLACE ";" " " flags "${plan_extra_flags}")
      string(APPEND body "  string(APPEND CMAKE_CUDA_FLAGS \" ${flags}\")\n")
    endif()
    foreach(warning IN LISTS plan_warnings)
      _gencode_exported_message(line WARNING "${warning}" ${toolkit})
      string(APPEND body "${line}")
    endforeach()
  else()
    string(APPEND refusal " Or set CMAKE_CUDA_ARCHITECTURES.")
    _gencode_exported_message(body FATAL_ERROR "${refusal}" ${toolkit})
  endif()
  _gencode_escape(body "${body}")
  _gencode_get(${table} bodies)
  list(POP_BACK table_bodies last)
  if(NOT DEFINED last OR NOT body STREQUAL last)
    _gencode_append(${table} starts ${toolkit})
    _gencode_append(${table} bodies "${body}")
  endif()
  _gencode_append(${table} toolkits ${toolkit})
endfunction()

# Sets <out> to the text of the file for <table>, which the escaped <command> has asked for.
function(_gencode_exported_file out table command)
  _gencode_get(${table} toolkits starts bodies)
  list(GET table_toolkits 0 first)
  list(GET table_toolkits -1 last)
  set(rows "")
  foreach(start body IN ZIP_LISTS table_starts table_bodies)
    string(PREPEND rows "elseif(_cuda_version VERSION_GREATER_EQUAL ${start})\n${body}")
  endforeach()
  _gencode_unescape(rows "${rows}")
  _gencode_unescape(command "${command}")
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exported.cmake.in" text)
  string(CONFIGURE "${text}" text @ONLY)
  set(${out} "${text}" PARENT_SCOPE)
endfunction()
