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
  Gencode_DIR
  "${CMAKE_CURRENT_SOURCE_DIR}/cmake"
  CACHE PATH
  "The folder of GencodeConfig.cmake"
  FORCE
)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The layout under share/gencode is that of the checkout, and bin/gencode counts on that path.
install(
  DIRECTORY cmake data include modules presets preload probe reader watcher
  DESTINATION share/gencode
)
# An install that was built holds its programs ready. Any other builds them on first use.
add_custom_target(
  programs
  ALL
  COMMAND
    "${CMAKE_COMMAND}" "-Dfolder=${PROJECT_BINARY_DIR}/programs" -P
    "${PROJECT_SOURCE_DIR}/modules/scripts/build_programs.cmake"
  COMMENT "Building the programs of gencode check and gencode run"
  VERBATIM
)
install(
  DIRECTORY "${PROJECT_BINARY_DIR}/programs"
  DESTINATION share/gencode
  USE_SOURCE_PERMISSIONS
  OPTIONAL
  PATTERN "*.lock" EXCLUDE
)
install(PROGRAMS bin/gencode bin/gencode.cmd DESTINATION bin)
install(FILES completion/gencode.bash DESTINATION share/bash-completion/completions RENAME gencode)
install(FILES completion/_gencode DESTINATION share/zsh/site-functions)
install(FILES LICENSE README.md DESTINATION share/doc/gencode)
install(DIRECTORY docs DESTINATION share/doc/gencode)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME gencode-${PROJECT_VERSION})
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build/")
include(CPack)

# A request, as from a preset, is the call to build the examples.
if(GENCODE_FOR)
  add_subdirectory(examples)
endif()

option(BUILD_TESTING "Add the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
