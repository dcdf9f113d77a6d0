# `gencode run` has CMake load this with -C, after all other options of a configure.

# What an earlier run has set is of this type, and does not outlive that run's options.
foreach(name IN ITEMS SUFFIX PTX MINIMAL STRICT COMPRESS FORCE CATALOG)
  get_property(type CACHE GENCODE_${name} PROPERTY TYPE)
  if(type STREQUAL "INTERNAL" AND NOT ",${_GENCODE_RUN_OPTIONS}," MATCHES ",${name},")
    unset(GENCODE_${name} CACHE)
  endif()
endforeach()

# The injection takes the place of the user's own hook, and includes that.
if(NOT "${CMAKE_PROJECT_INCLUDE_BEFORE}" MATCHES "GencodeInject\\.cmake")
  set(_GENCODE_USER_INCLUDE_BEFORE "${CMAKE_PROJECT_INCLUDE_BEFORE}" CACHE INTERNAL "")
endif()
if(NOT "${CMAKE_PROJECT_INCLUDE_BEFORE}" MATCHES "GencodeInject\\.cmake;|;.*GencodeInject\\.cmake")
  get_filename_component(file "${CMAKE_CURRENT_LIST_DIR}/../../cmake/GencodeInject.cmake" ABSOLUTE)
  set(CMAKE_PROJECT_INCLUDE_BEFORE "${file}" CACHE FILEPATH "Set by gencode run" FORCE)
endif()
