# Seeded hostile text: it is refused or gives images, is never evaluated, and survives JSON.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

set(seed 7)
if(NOT DEFINED rounds)
  set(rounds 100)
endif()
set(canary h100)
string(ASCII 194 160 space)
string(ASCII 200 stray)
# Escaped, since a list could not hold them otherwise.
set(
  atoms
  %0
  %1
  %2
  %3
  %4
  %5
  %01
  ,
  " "
  "\t"
  "\r\n"
  "\""
  '
  $
  {
  }
  "("
  ")"
  "\${canary}"
  "@canary@"
  "$<1:h100>"
  *
  +
  ?
  .
  ^
  "#"
  /
  -
  =
  é
  "${space}"
  +PTX
  +tegra
  h100
  thor
  90
  9.0
  a
  f
  sm_
  compute_
  -real
  nvidia
  ampere
  all
  -gencode
  arch=
  code=
  arch=compute_90,code=
  sm_90
  -arch
)
set(accepted 0)
foreach(round RANGE ${rounds})
  set(text "")
  random(length 5)
  foreach(unused RANGE ${length})
    pick(atom atoms)
    string(APPEND text "${atom}")
  endforeach()
  _gencode_unescape(request "${text}")
  _gencode_escape(again "${request}")
  assert_equal("${again}" "${text}" "escaping")
  _gencode_json_string(json "${text}")
  string(JSON back GET "{\"text\": ${json}}" text)
  assert_equal("${back}" "${request}" JSON)

  try_resolve("${request}" TOOLKIT 13.0)
  if(refusal STREQUAL "")
    math(EXPR accepted "${accepted} + 1")
    if(NOT "${images};" MATCHES "^([0-9]+[af]?-(real|virtual);)+$" OR request MATCHES "canary|\\$<")
      message(SEND_ERROR "\"${request}\" gave \"${images}\"")
    endif()
  endif()
endforeach()
math(EXPR fewest "${rounds} / 60 + 1")
if(accepted LESS fewest)
  message(FATAL_ERROR "Only ${accepted} requests were accepted, too few to show anything.")
endif()

foreach(
  text IN ITEMS "%1h100" "h100%2%4a100" "h100%3" "\${canary}" "$(id)" "h1.*" "h100é" "a%5b%01"
)
  _gencode_unescape(request "${text}")
  try_resolve("${request}" TOOLKIT 13.0)
  string(REGEX REPLACE ";.*" "" piece "${request}")
  assert_contains("${refusal}" "\"${piece}\"" "the refusal quotes the piece")
endforeach()
try_resolve("NVIDIA${space}H100\r\n“8.0”${space}8.6\r\nrtx–5090\r\n" TOOLKIT 13.0)
assert_equal("${images}" "80-real;86-real;90a-real;120a-real" "pasted text")
_gencode_json_string(json "a${stray}b")
assert_equal("${json}" "\"a?b\"" "bytes that are not UTF-8")
string(REPEAT "h100;" 13108 long)
try_resolve("${long}" TOOLKIT 13.0)
assert_contains("${refusal}" "64 KiB" "a long request")
