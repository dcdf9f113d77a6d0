# Run at build time for gencode_verify, with plan, objects and binary defined, and
# CMAKE_CXX_COMPILER in case the program must be built. project/verify_plan.cmake writes those
# files.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/../core.cmake")
_gencode_include(host job)
_gencode_begin()

file(READ "${plan}" job)
_gencode_add_text_to_job(job objects "${objects}")
_gencode_add_text_to_job(job file "${binary}")
_gencode_run_judge(complaint "${objects}.job" verify "${job}")
_gencode_raise()
set(error "${complaint}")
_gencode_raise()
