# The plan in other tools' words.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

# Asserts that <request> on <toolkit> with <suffix> gives the <expected> text in <format>, with
# <part> among the remarks or, for "", none.
function(
  assert_format
  format
  request
  toolkit
  suffix
  expected
  part
)
  _gencode_compiler_from_table(compiler ${toolkit})
  _gencode_parse_request(items "${request}")
  _gencode_new_options(options "" "${suffix}" "")
  _gencode_plan(plan "${items}" ${compiler} ${options})
  foreach(name IN ITEMS text text_notes text_warnings)
    set(${name} "")
  endforeach()
  _gencode_format(text ${format} ${plan})
  assert_equal("${text}" "${expected}" "${format} of ${request}")
  if(part STREQUAL "")
    assert_equal("${error}${text_notes}${text_warnings}" "" "${format} of ${request}")
  endif()
  assert_contains("${error}${text_notes}${text_warnings}" "${part}" "${format} of ${request}")
endfunction()

assert_format(numbers "a100 9.0" 13.0 "" "80;90" "")
assert_format(numbers "a100+PTX h100" 13.0 "" "80;90" "cannot say 80-virtual 90a-real")
assert_format(numbers b200 12.6 "" "" "would lose b200")
assert_format(dotted "a100 thor" 13.0 none "8.0;11.0" "")
assert_format(kokkos 9.0 13.0 "" -DKokkos_ARCH_HOPPER90=ON "")
assert_format(kokkos "a100 l4" 13.0 "" -DKokkos_ARCH_AMPERE80=ON "cannot say 89-real")
assert_format(kokkos "a100 h100" 13.0 "" "" "one arch")
assert_format(opencv "8.6 9.0+PTX" 13.0 "" "-DCUDA_ARCH_BIN=8.6,9.0 -DCUDA_ARCH_PTX=9.0" "")
assert_format(xla "h100 12.0+PTX" 13.0 "" "sm_90a,compute_120" "")
assert_format(xla 10.0f 13.0 "" sm_100 "cannot say 100f-real")
set(both "compute_80:sm_80,compute_80;compute_90a:sm_90a")
assert_format(rules-cuda "a100+PTX h100" 13.0 "" "${both}" "")
assert_format(nvhpc "a100 9.0" 13.0 "" -gpu=cc80,cc90 "")
assert_format(torch 10.0f 13.0 "" 10.0f "--suffix none")
assert_format(torch 10.0f 13.0 none 10.0 "cannot say 100f-real")
assert_format(torch 8.8 13.0 "" 8.8 no-8.8)
assert_format(torch thor 12.9 "" 10.1a "from 2.10 on")

# What we print, we read.
gencode_resolve(r FOR "${both}" TOOLKIT 13.0)
assert_equal("${r_ARCHITECTURES}" "80-real;80-virtual;90a-real" rules-cuda)
