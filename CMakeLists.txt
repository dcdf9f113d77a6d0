cmake_minimum_required(VERSION 3.22...4.4)

file(STRINGS data/version.txt version)
project(
  Gencode
  VERSION ${version}
  DESCRIPTION "The CUDA architecture flags that your toolkit needs for the GPUs that you name"
  LANGUAGES NONE
)

# Under add_subdirectory or FetchContent, the commands are there at once, and a later
# find_package(Gencode) in the same build finds this copy.
include(cmake/GencodeConfig.cmake)
set(
  Gencode_DIR "${CMAKE_CURRENT_SOURCE_DIR}/cmake" CACHE PATH "The folder of GencodeConfig.cmake"
  FORCE
)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The layout under share/gencode is that of the checkout, and bin/gencode counts on that path.
install(DIRECTORY cmake data include modules presets src DESTINATION share/gencode)
install(PROGRAMS bin/gencode bin/gencode.cmd DESTINATION bin)
install(
  FILES tools/completion/gencode.bash DESTINATION share/bash-completion/completions RENAME gencode
)
install(FILES tools/completion/_gencode DESTINATION share/zsh/site-functions)
install(FILES tools/gencode.1 DESTINATION share/man/man1)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/doc/gencode)
install(DIRECTORY docs DESTINATION share/doc/gencode)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME gencode-${PROJECT_VERSION})
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/")
include(CPack)

# A request, as from a preset, is the call to build the examples.
if(GENCODE_FOR)
  add_subdirectory(examples)
  return()
endif()

option(GENCODE_PROGRAMS "Build the program gencode; without it, that is done on first use" ON)
if(GENCODE_PROGRAMS)
  include(CheckLanguage)
  check_language(CXX)
endif()
if(GENCODE_PROGRAMS AND (CMAKE_CXX_COMPILER OR NOT "$ENV{CXX}" STREQUAL ""))
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
  endif()
  if(NOT CMAKE_CXX_STANDARD)
    set(CMAKE_CXX_STANDARD 17)
  endif()
  enable_language(CXX)
  add_subdirectory(src)
elseif(GENCODE_PROGRAMS)
  message(STATUS "There is no C++ compiler, so the program will be built on first use.")
endif()

option(BUILD_TESTING "Add the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
