# Seeded random requests. With -Dcompiler, that nvcc must also accept every result.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/testing.cmake")

set(seed 20261)
set(
  devices
  t4
  a100
  a10
  orin
  l4
  h100
  b200
  b300
  thor
  rtx-5090
  dgx-spark
  vr200
  v100
  xavier
)
set(
  numbers
  80
  8.6
  sm_89
  90a
  9.0+PTX
  100
  100f-real
  10.0a
  101
  11.0f
  compute_103
  12.0f
  121a-virtual
)
set(
  words
  ${devices}
  ${devices}
  ${numbers}
  h100+PTX
  thor+PTX
  ampere
  blackwell
  hopper
  all
  all-major
)
set(
  toolkits
  11.8
  12.6
  12.8
  12.9
  13.0
  13.2
  13.4
)
set(suffixes a f none)
set(accepted 0)
foreach(round RANGE 150)
  set(request "")
  random(length 5)
  foreach(unused RANGE ${length})
    pick(word words)
    list(APPEND request ${word})
  endforeach()
  pick(version toolkits)
  set(source TOOLKIT ${version})
  if(DEFINED compiler)
    set(source COMPILER "${compiler}")
  endif()
  set(options ${source})
  random(dice 4)
  if(dice GREATER 1)
    pick(suffix suffixes)
    list(APPEND options SUFFIX ${suffix})
  endif()
  if(dice EQUAL 1 OR dice EQUAL 2)
    list(APPEND options MINIMAL)
  endif()
  set(what "${request} with ${options}")

  try_resolve("${request}" ${options})
  set(first "${images}")
  set(first_rows "${rows}")
  set(shuffled "${request}")
  list(REVERSE shuffled)
  pick(word request)
  try_resolve("${word},${shuffled}" ${options})
  assert_equal("${images}" "${first}" "order and repetition: ${what}")
  if(first STREQUAL "")
    assert_contains("${refusal}" "cannot be built" "${what}")
    continue()
  endif()
  math(EXPR accepted "${accepted} + 1")

  try_resolve("${first}" ${options})
  assert_equal("${images}" "${first}" "resolving a result: ${what}")
  foreach(word IN LISTS request)
    if(word IN_LIST devices)
      gencode_device(d ${word})
      string(REPLACE "." "" number ${d_CAPABILITY})
      if(number EQUAL 110 AND first_rows MATCHES "\\|11\\.0\\|101\\|")
        set(number 101)
      endif()
      _gencode_best_image(image "${first}" ${number})
      assert_contains("${image}" - "${word} is served: ${what}")
    endif()
  endforeach()
  if(DEFINED compiler)
    _gencode_nvcc_flags(flags "${first}")
    execute_process(
      COMMAND "${compiler}" --dryrun -x cu -c /dev/null ${flags}
      RESULT_VARIABLE status
      ERROR_QUIET
    )
    assert_equal("${status}" 0 "nvcc accepts ${what}")
  endif()
endforeach()
if(accepted LESS 30)
  message(FATAL_ERROR "Only ${accepted} requests were accepted, too few to show anything.")
endif()
