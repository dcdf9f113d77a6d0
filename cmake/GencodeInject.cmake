# Makes a project that has never heard of Gencode build for GENCODE_FOR:
#   cmake -DCMAKE_PROJECT_INCLUDE_BEFORE=<this file> -DGENCODE_FOR=<request> ...
# CMake includes it before every project().

if(NOT COMMAND _gencode_inject)
  include("${CMAKE_CURRENT_LIST_DIR}/GencodeConfig.cmake")
  if(NOT COMMAND gencode_select)
    message(FATAL_ERROR "${Gencode_NOT_FOUND_MESSAGE}")
  endif()
  _gencode_layers(inject)
endif()
_gencode_inject()
