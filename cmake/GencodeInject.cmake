# Makes a project that has never heard of Gencode build for GENCODE_FOR:
#   cmake -DCMAKE_PROJECT_INCLUDE_BEFORE=<this file> -DGENCODE_FOR=<request> ...
# CMake includes it before every project().

# gencode run has put this file in the place of the user's own.
if(DEFINED _GENCODE_USER_INCLUDE_BEFORE)
  foreach(_gencode_file ${_GENCODE_USER_INCLUDE_BEFORE})
    include("${_gencode_file}")
  endforeach()
endif()

if(NOT COMMAND _gencode_inject)
  # A toolchain file, which is read next, may want that cache entry. inject/project_hook.cmake takes
  # it back.
  get_property(_gencode_help CACHE CMAKE_PROJECT_INCLUDE_BEFORE PROPERTY HELPSTRING)
  if(_gencode_help STREQUAL "Set by gencode run" AND "${_GENCODE_USER_INCLUDE_BEFORE}" STREQUAL "")
    if(CMAKE_TOOLCHAIN_FILE OR NOT "$ENV{CMAKE_TOOLCHAIN_FILE}" STREQUAL "")
      set(_gencode_lent_hook "${CMAKE_CURRENT_LIST_FILE}")
      unset(CMAKE_PROJECT_INCLUDE_BEFORE CACHE)
    endif()
  endif()
  include("${CMAKE_CURRENT_LIST_DIR}/GencodeConfig.cmake")
  if(NOT COMMAND gencode_select)
    message(FATAL_ERROR "${Gencode_NOT_FOUND_MESSAGE}")
  endif()
  _gencode_layers(inject)
endif()
_gencode_inject()
