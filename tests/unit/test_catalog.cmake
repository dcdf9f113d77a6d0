# The built-in devices.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

_gencode_all_devices(records)
list(LENGTH records count)
file(
  STRINGS "${CMAKE_CURRENT_LIST_DIR}/../../data/devices.tsv"
  lines
  REGEX "^[^\t]*/"
  ENCODING UTF-8
)
list(LENGTH lines expected)
assert_equal(${count} ${expected} "every row is a device")
foreach(record IN LISTS records)
  _gencode_unpack_device(record)
  gencode_device(d "${device_tag}")
  assert_equal("${d_TAG} ${d_CAPABILITY}" "${device_tag} ${device_capability}" "by tag")
  gencode_device(d "${device_name}")
  assert_equal("${d_CAPABILITY}" "${device_capability}" "${device_name}")
  if(device_capability STREQUAL "")
    try_resolve("${device_tag}" TOOLKIT 13.0)
    assert_contains("${refusal}" "has no GPU" ${device_tag})
  else()
    assert_equal("${d_WARP_SIZE}" 32 "${device_tag} has an architecture")
    _gencode_parse_request(items "h100, ${device_name},${device_tag}")
    string(REPLACE "." "" number ${device_capability})
    assert_contains("${items}" "|${device_tag}|${number}|" "${device_tag} in a list")
  endif()
endforeach()

# Asserts the facts that follow, as KEY=value, of the device <name>.
function(assert_facts name)
  gencode_device(d ${name})
  foreach(fact IN LISTS ARGN)
    string(REGEX MATCH "^[^=]*" key "${fact}")
    assert_equal("${key}=${d_${key}}" "${fact}" ${name})
  endforeach()
endfunction()

assert_facts(thor TAG=nvidia/jetson-agx-thor CAPABILITY=11.0 ARCH=110a L2_BYTES=33554432)
assert_facts(thor THREADS_PER_BLOCK=1024 WARP_SIZE=32 REGISTERS_PER_BLOCK=65536)
assert_facts(thor SHARED_MEMORY_PER_BLOCK=49152 SHARED_MEMORY_PER_BLOCK_OPTIN=232448)
assert_facts(thor HOST_TRIPLE=aarch64-linux-gnu HOST_CPU=neoverse-v3ae HOST_CORES=14)
assert_facts(orin ARCH=87 HOST_CPU=cortex-a78ae HOST_CORES= L2_BYTES=)
assert_facts(raspberry-pi/4b-aarch64 ARCH= WARP_SIZE= HOST_CPU=cortex-a72)
assert_facts(aws/cpu/c5.large HOST_TRIPLE=x86_64-linux-gnu HOST_CORES=1)
