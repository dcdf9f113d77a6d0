# The entry point of find_package(Gencode). It works the same in a checkout and in an install.

if(CMAKE_VERSION VERSION_LESS 3.22)
  set(Gencode_FOUND FALSE)
  set(Gencode_NOT_FOUND_MESSAGE "Gencode needs CMake 3.22 or later, and this is ${CMAKE_VERSION}.")
  return()
endif()

# Functions keep the policies under which they are defined, whatever the caller's are.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22...4.4)
if(NOT COMMAND gencode_select)
  include("${CMAKE_CURRENT_LIST_DIR}/../modules/package.cmake")
else()
  # A second copy in one build uses the first one's commands. Every release has this one.
  _gencode_version(_gencode_first)
  file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/../data/version.txt" _gencode_second)
  get_property(_gencode_named GLOBAL PROPERTY _gencode_named_${_gencode_second})
  if(_gencode_first VERSION_LESS _gencode_second AND NOT _gencode_named)
    set_property(GLOBAL PROPERTY _gencode_named_${_gencode_second} TRUE)
    message(
      WARNING
      " Gencode: this build has two copies. ${_gencode_first} came first and serves, and may not"
      " know all that ${_gencode_second} does.\n"
      "   To have the newer serve, start your top CMakeLists.txt with\n"
      "   include(\"${CMAKE_CURRENT_LIST_FILE}\")"
    )
  endif()
  unset(_gencode_first)
  unset(_gencode_second)
  unset(_gencode_named)
endif()
cmake_policy(POP)
