# The result variables of gencode_resolve, and its notes.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

gencode_resolve(r FOR thor 8.0+PTX compute_90 TOOLKIT 12.9)
assert_equal("${r_ARCHITECTURES}" "80-real;80-virtual;90-virtual;101a-real" images)
set(
  flags compute_80,code=sm_80 compute_80,code=compute_80 compute_90,code=compute_90
  compute_101a,code=sm_101a
)
list(TRANSFORM flags PREPEND -gencode=arch=)
assert_equal("${r_FLAGS}" "${flags}" flags)
assert_equal("${r_TORCH_LIST}" "8.0+PTX;9.0+PTX;10.1a" torch)
assert_equal("${r_CAPABILITIES}" "80;90;101" capabilities)

gencode_resolve(r FOR 100 100f TOOLKIT 13.0)
assert_equal("${r_TORCH_LIST}" "10.0+PTX" "Torch is never given the pair that nvcc refuses")

gencode_resolve(r FOR a100 REQUIRES wgmma TOOLKIT 13.0)
assert_equal("${r_ARCHITECTURES}${r_FLAGS}" "" "nothing left")

foreach(
  case
  IN
  ITEMS
    "9.0a+PTX|13.0|not forward compatible"
    "sm_100 sm_100f|13.0|folded into 100f-real"
    "thor|12.9|never shipped with CUDA 12.9"
    "orin|13.0|never shipped with CUDA 13.0"
    "v100? a100|13.0|\"v100?\" is left out"
    "GB10 Blackwell|13.0|read as two items"
    "sm_80,compute_90|13.0|PTX only"
    "b300|12.8|sm_103 needs CUDA 12.9"
)
  _gencode_unpack(case request version part)
  try_resolve("${request}" TOOLKIT ${version})
  assert_contains("${remarks}" "${part}" "${case}")
endforeach()
foreach(case IN ITEMS "sm_90,compute_90|13.0" "orin|13.2" "orin|12.6" "drive-thor|12.8" "thor|13.0")
  _gencode_unpack(case request version)
  try_resolve("${request}" TOOLKIT ${version})
  assert_equal("${remarks}" ";" "no remark for ${case}")
endforeach()

get_cmake_property(before VARIABLES)
gencode_resolve(only FOR h100 TOOLKIT 13.0)
get_cmake_property(after VARIABLES)
list(REMOVE_ITEM after ${before} before)
assert_equal("${after}" "only_ARCHITECTURES;only_CAPABILITIES;only_FLAGS;only_TORCH_LIST" leaks)
