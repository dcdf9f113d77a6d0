# What runs where, against the documented facts.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

set(numbers 75 80 86 87 89 90 100 101 103 107 110 120 121 130)
foreach(
  case
  IN
  ITEMS
    "80-real|80 86 89"
    "86-real|86 89"
    "87-real|87"
    "90a-real|90"
    "90a-virtual|90"
    "100-real|100 103 107"
    "100f-real|100 103 107"
    "100f-virtual|100 103 107"
    "100a-real|100"
    "101-real|101"
    "101f-real|101"
    "103f-real|103 107"
    "110f-real|110"
    "120-real|120 121"
    "121f-real|121"
    "86-virtual|86 87 89 90 100 101 103 107 110 120 121 130"
    "103-virtual|103 107 110 120 121 130"
    "120-virtual|120 121 130"
)
  _gencode_unpack(case image expected)
  set(served "")
  foreach(number IN LISTS numbers)
    _gencode_serves(serves ${image} ${number})
    if(serves)
      list(APPEND served ${number})
    endif()
  endforeach()
  list(JOIN served " " served)
  assert_equal("${served}" "${expected}" ${image})
endforeach()
