# Run by the watcher when the command has ended, with folder and status defined. It leaves the file
# `passed` if every GPU is served.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/../core.cmake")
_gencode_layers(run)
_gencode_include(cli remarks)
_gencode_begin()

_gencode_report_run(remarks "${folder}" "${status}")
if(NOT error STREQUAL "")
  set(remarks "what was built cannot be told. ${error}")
elseif(remarks_ok)
  file(TOUCH "${folder}/passed")
endif()
foreach(remark IN LISTS remarks)
  _gencode_cli_remark("${remark}")
endforeach()
