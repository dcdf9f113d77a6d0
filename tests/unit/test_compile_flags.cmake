# Architecture flags in a command line.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

file(WRITE "${scratch}/archs.txt" "-DKEPT\r\n-gencode arch=compute_80,code=sm_80\r\n")
foreach(
  case
  IN
  ITEMS
    "-O3 -gencode arch=compute_80,code=sm_80 -DA=C:%3x|-O3 -DA=C:%3x|80-real"
    "--generate-code=arch=compute_90a,code=%1sm_90a, compute_90a%2 -g|-g|90a-real%490a-virtual"
    "-gencode arch=compute_80,code=%3\"sm_80,compute_80%3\" -g|-g|80-real%480-virtual"
    "-arch=sm_86 -Xcompiler -march=native|-Xcompiler -march=native|86-real%486-virtual"
    "-arch compute_80 -code sm_86||86-real"
    "--cuda-gpu-arch=sm_90 --offload-arch=sm_80||80-real%490-real"
    "-Xcompiler -arch x86_64|-Xcompiler -arch x86_64|"
    "-arch=sm_90a||90-virtual%490a-real%490a-virtual"
    "-O2 -Xptxas -arch=sm_80 -g|-O2 -g|"
    "-Xptxas=-v,-arch=sm_80|-Xptxas=-v|"
    "--options-file ${scratch}/archs.txt -g|-DKEPT -g|80-real"
)
  _gencode_unpack(case text rest expected)
  foreach(name IN ITEMS text rest expected)
    _gencode_unescape(${name} "${${name}}")
  endforeach()
  _gencode_find_arch_flags(flags "${text}")
  assert_equal("${flags_rest}" "${rest}" "${text}")
  _gencode_images_of_flags(images "${flags}")
  assert_equal("${images}" "${expected}" "${text}")
endforeach()

_gencode_find_arch_flags(flags "-arch=all-major --cuda-include-ptx=all")
_gencode_images_of_flags(images "${flags}")
assert_equal("${images_words}" "all-major" "a word that depends on the toolkit")
_gencode_find_arch_flags(flags "-arch=all-major -arch native")
_gencode_images_of_flags(images "${flags}")
assert_equal("${images_words}" "native" "nvcc takes the last -arch")

# One plain arch among suffixed ones shows that the code builds without their instructions.
foreach(archs IN ITEMS 90a "90a-real;100f-virtual" "-gencode=arch=compute_90a,code=sm_90a")
  _gencode_is_narrowed(narrowed "${archs}")
  assert_equal(${narrowed} TRUE "${archs}")
endforeach()
foreach(archs IN ITEMS "" 90 "80;90a" "90a;120" "90a;all-major" "-arch=native;-arch=sm_90a")
  _gencode_is_narrowed(narrowed "${archs}")
  assert_equal(${narrowed} FALSE "${archs}")
endforeach()
