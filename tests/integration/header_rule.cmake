# Writes header_rule.cpp, which asserts for every capability that header and CMake rule agree.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/../unit/testing.cmake")

set(text "")
set(index 0)
foreach(version IN ITEMS 12.9 13.0)
  _gencode_compiler_from_table(nvcc ${version})
  foreach(
    request
    IN
    ITEMS a100 orin thor sm_100f 10.3+PTX 101 "h100 b300 12.0f" "t4 l4 compute_120" all
  )
    try_resolve("${request}" TOOLKIT ${version})
    _gencode_coverage_code(body "${images}" ${nvcc})
    set(body "constexpr bool runs_on(int major, int minor) {\n${body}}\n")
    math(EXPR index "${index} + 1")
    string(APPEND text "namespace n${index} {\n${body}")
    foreach(number RANGE 10 159)
      _gencode_compiler_name(name ${number} ${nvcc})
      _gencode_best_image(image "${images}" ${name})
      string(COMPARE NOTEQUAL "${image}" "" expected)
      string(REGEX REPLACE "(.+)(.)" "\\1, \\2" capability ${number})
      string(APPEND text "static_assert(runs_on(${capability}) == ${expected});\n")
    endforeach()
    string(APPEND text "static_assert(runs_on(10, 1) == runs_on(11, 0));\n")
    string(APPEND text "static_assert(runs_on(12, 14) == runs_on(12, 9));\n}\n")
  endforeach()
endforeach()
file(WRITE header_rule.cpp "${text}")
