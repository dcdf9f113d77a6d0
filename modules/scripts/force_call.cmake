# Run by the watcher under --force, with folder and file defined. It leaves what the call of nvcc in
# that file gets in <file>.answer.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/../core.cmake")
_gencode_layers(run)
_gencode_begin()

_gencode_load_run(run "${folder}")
_gencode_read_invocation(invocation "${file}")
if(error STREQUAL "")
  _gencode_forced_answer(answer ${invocation} ${run})
endif()
if(error STREQUAL "")
  string(RANDOM LENGTH 12 draft)
  file(WRITE "${file}.${draft}" "${answer}")
  file(RENAME "${file}.${draft}" "${file}.answer")
else()
  _gencode_message(NOTICE "${error}")
endif()
