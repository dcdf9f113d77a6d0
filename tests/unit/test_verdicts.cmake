# The verdict rules, on parts as the reader prints them.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

# Asserts the verdict and images for the GPU <number> and <driver>. The parts follow as
# holds|images[|places[|inputs]].
function(assert_verdict expected number driver)
  set(parts "")
  foreach(case IN LISTS ARGN)
    _gencode_unpack(case holds images places inputs)
    if("${places}${inputs}" STREQUAL "")
      set(places "${images}")
    endif()
    list(APPEND parts "${holds}|1|1|${images}|${places}|${inputs}||0|k()|")
  endforeach()
  _gencode_live_parts(parts "${parts}")
  _gencode_survey(survey "${parts}" "")
  _gencode_verdict(verdict ${survey} ${number} "${driver}")
  _gencode_get(${verdict} word images dispatch)
  set(dispatch "")
  if(verdict_dispatch)
    set(dispatch " dispatch")
  endif()
  string(STRIP "${verdict_word} ${verdict_images}" got)
  assert_equal("${got}${dispatch}" "${expected}" "${ARGN} on ${number} ${driver}")
endfunction()

set(ptx 80-virtual@9.0)
assert_verdict("SASS 90a-real" 90 "" "kernels|90-real 90a-real ${ptx}")
assert_verdict("PTX 86-virtual" 90 13.0 "kernels|${ptx} 86-virtual@9.0")
assert_verdict(none 90 12.9 "kernels|${ptx}")
assert_verdict(none 103 "" "kernels|100a-real")
assert_verdict("SASS 100f-real" 103 "" "kernels|100f-real")

# Where the evidence is open.
assert_verdict(uncertain 87 "" "kernels|80-real")
assert_verdict(none 87 12.6 "kernels|80-real")
assert_verdict("SASS 80-real" 87 13.2 "kernels|80-real")
assert_verdict(uncertain 110 13.0 "kernels|101a-real")
assert_verdict("SASS 101a-real" 110 12.8 "kernels|101a-real")
assert_verdict("uncertain 90-real" 90 "" "kernels|90-real" "unread|90-lto")
assert_verdict(none 80 "" "unread|90-lto")
assert_verdict(uncertain 90 "" "kernels|90-real 90-unknown")

# The driver picks one image for each unit, whatever the others hold.
set(both "90-real ${ptx}")
assert_verdict("partial 90-real" 90 "" "kernels|${both}" "kernels|${both}|${ptx}")
assert_verdict("partial 90-real" 90 "" "kernels|90-real" "data|80-real")
assert_verdict(none 90 "" "kernels|80-real" "data|90-real")
assert_verdict("partial 90-real dispatch" 90 "" "kernels|80-real 90-real" "kernels|80-real")
assert_verdict("partial 110-real" 110 "" "kernels|80-real 90-real" "kernels|110-real")

# A device link drops what is unused, and what it has no code for.
assert_verdict("SASS 90-real" 90 "" "kernels|90-real" "unlinked|90-real||90-real")
assert_verdict("partial 90-real dispatch" 90 "" "kernels|90-real" "unlinked|90-real||80-real")
