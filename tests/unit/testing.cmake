# What the unit tests share.
include("${CMAKE_CURRENT_LIST_DIR}/../../cmake/GencodeConfig.cmake")
_gencode_begin()
foreach(name IN ITEMS GENCODE_CATALOG NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS)
  unset(ENV{${name}})
endforeach()

# Fails the test, but goes on, unless the two are equal.
function(assert_equal actual expected what)
  if(NOT actual STREQUAL expected)
    message(SEND_ERROR "${what}\n  got      \"${actual}\"\n  expected \"${expected}\"")
  endif()
endfunction()

# Fails the test, but goes on, unless <text> holds <part>.
function(assert_contains text part what)
  string(FIND "${text}" "${part}" at)
  if(at LESS 0)
    message(SEND_ERROR "${what}\n  \"${part}\" is not in \"${text}\"")
  endif()
endfunction()

# Resolves <request> as gencode_resolve does with the arguments that follow. Sets `images`, `rows`,
# `remarks` and `refusal` instead of printing or stopping.
function(try_resolve arg_FOR)
  set(error "")
  _gencode_arguments(
    try_resolve 1 "MINIMAL;STRICT;PTX_ONLY;AS_LISTED;COMPRESS" "TOOLKIT;COMPILER;SUFFIX;PTX"
    "SUPPORTS;REQUIRES;EXCEPT;FALLBACK"
  )
  _gencode_query_of_arguments(query FOR)
  _gencode_new(plan)
  _gencode_resolve_query(plan ${query})
  _gencode_get(${plan} images rows notes warnings)
  _gencode_unescape(error "${error}")
  set(refusal "${error}" PARENT_SCOPE)
  set(images "${plan_images}" PARENT_SCOPE)
  set(rows "${plan_rows}" PARENT_SCOPE)
  set(remarks "${plan_notes};${plan_warnings}" PARENT_SCOPE)
endfunction()

# Sets <out> to the rows of tests/data/<name>.tsv, as escaped records.
function(read_cases out name)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../data/${name}.tsv" text)
  _gencode_escape(text "${text}")
  string(REPLACE "\t" "|" text "${text}")
  string(REGEX MATCHALL "[^\n]+" records "${text}")
  list(POP_FRONT records)
  if(records STREQUAL "")
    message(FATAL_ERROR "${name}.tsv has no cases.")
  endif()
  set(${out} "${records}" PARENT_SCOPE)
endfunction()

# Sets <out> to the next number below <limit> from the generator whose state is in `seed`.
# string(RANDOM) differs between C libraries.
macro(random out limit)
  math(EXPR seed "(${seed} * 1103515245 + 12345) % 2147483648")
  math(EXPR ${out} "${seed} / 65536 % ${limit}")
endmacro()

# Sets <out> to a random element of the list variable <choices>.
macro(pick out choices)
  list(LENGTH ${choices} pick_count)
  random(pick_index ${pick_count})
  list(GET ${choices} ${pick_index} ${out})
endmacro()
