# The table of devices that a builder names.

# Adds the builder's table, if GENCODE_CATALOG names one.
function(_gencode_load_builder_table)
  _gencode_getenv(path GENCODE_CATALOG)
  if(GENCODE_CATALOG)
    set(path "${GENCODE_CATALOG}")
  endif()
  if(NOT path STREQUAL "")
    cmake_path(ABSOLUTE_PATH path BASE_DIRECTORY "${CMAKE_SOURCE_DIR}" NORMALIZE)
    _gencode_include(request table)
    _gencode_load_table("${path}" FALSE)
    _gencode_return_on_error()
  endif()
endfunction()
