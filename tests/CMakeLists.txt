# Unit tests are CMake scripts and C++ programs. Integration tests are shell functions that use
# an installed Gencode with real tools; see docs/development.md.
set(
  GENCODE_TEST_TOOLS "" CACHE PATH "The folder in which tests/run keeps toolkits and CMake versions"
)
set(
  environment "SOURCE=${PROJECT_SOURCE_DIR}" "BUILD=${PROJECT_BINARY_DIR}"
  "SCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch" "TOOLS=${GENCODE_TEST_TOOLS}"
)
set(runner bash "${CMAKE_CURRENT_SOURCE_DIR}/integration/runner.bash")

file(GLOB scripts CONFIGURE_DEPENDS unit/test_*.cmake)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE ".*/test_(.*)\\.cmake" "unit.\\1" name "${script}")
  add_test(
    NAME ${name}
    COMMAND
      "${CMAKE_COMMAND}" --warn-uninitialized "-Dscratch=${CMAKE_CURRENT_BINARY_DIR}/${name}" -P
      "${script}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  )
  set_tests_properties(
    ${name}
    PROPERTIES FAIL_REGULAR_EXPRESSION "uninitialized variable" LABELS "unit;quick"
  )
endforeach()
add_test(
  NAME unit.fuzz.600
  CONFIGURATIONS full
  COMMAND "${CMAKE_COMMAND}" -Drounds=600 -P "${CMAKE_CURRENT_SOURCE_DIR}/unit/test_fuzz.cmake"
)
add_test(
  NAME unit.generated
  COMMAND "${CMAKE_COMMAND}" -DCHECK=ON -P "${PROJECT_SOURCE_DIR}/tools/generate.cmake"
)
set_tests_properties(unit.generated PROPERTIES LABELS "unit;quick")

if(NOT TARGET gencode)
  return()
endif()
add_subdirectory(cpp)

add_test(NAME setup COMMAND ${runner} setup)
set_tests_properties(setup PROPERTIES FIXTURES_SETUP installed ENVIRONMENT "${environment}")

# A line `test_<name>() { # <argument>...` is one test for each argument, or one if there is none.
# Those after the word `full:` run only with `-C full`.
file(GLOB suites CONFIGURE_DEPENDS integration/*.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${suites})
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM topic)
  set(labels ${topic})
  if(topic MATCHES "^(cli|cpp)$")
    list(APPEND labels quick)
  endif()
  # The longest tests start first, so that no core idles at the end.
  set(cost 0)
  if(topic MATCHES "^(fuzz|release|windows)$")
    set(cost 100)
  endif()
  file(STRINGS "${suite}" lines REGEX "^test_[a-z0-9_]+\\(\\) {")
  foreach(line IN LISTS lines)
    string(REGEX MATCH "^test_([a-z0-9_]+)" case "${line}")
    set(case ${CMAKE_MATCH_1})
    set(arguments -)
    if(line MATCHES "# (.*)")
      string(REGEX REPLACE "^full:$" "full: -" arguments "${CMAKE_MATCH_1}")
      string(REPLACE " " ";" arguments "${arguments}")
    endif()
    set(only "")
    foreach(argument IN LISTS arguments)
      if(argument STREQUAL "full:")
        set(only CONFIGURATIONS full)
        continue()
      endif()
      string(REGEX REPLACE "\\.-$" "" name "${topic}.${case}.${argument}")
      add_test(NAME ${name} ${only} COMMAND ${runner} ${topic} ${case} ${argument})
      set_tests_properties(
        ${name}
        PROPERTIES
          COST ${cost}
          FIXTURES_REQUIRED installed
          ENVIRONMENT "${environment}"
          LABELS "${labels}"
          SKIP_RETURN_CODE 77
          TIMEOUT 1500
      )
    endforeach()
  endforeach()
endforeach()

# This one sees the real driver, and is skipped wherever that has no GPU.
add_test(NAME gpu.verdicts_and_detection COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/gpu/run")
set_tests_properties(
  gpu.verdicts_and_detection
  PROPERTIES
    FIXTURES_REQUIRED installed
    ENVIRONMENT "GENCODE=${CMAKE_CURRENT_BINARY_DIR}/scratch/moved prefix/bin/gencode"
    LABELS gpu
    SKIP_RETURN_CODE 77
    TIMEOUT 300
)
