# Run at build time for gencode_verify, with target, plan, objects and binary defined.
cmake_minimum_required(VERSION 3.22...4.4)
include("${CMAKE_CURRENT_LIST_DIR}/../core.cmake")
_gencode_layers(check)
_gencode_begin()

# See project/verify_plan.cmake.
file(READ "${plan}" sources)
list(POP_FRONT sources compiler links own)
_gencode_unescape(CMAKE_CXX_COMPILER "${compiler}")
string(REPLACE " " ";" own "${own}")
file(READ "${objects}" text)
_gencode_escape(text "${text}")
string(REGEX MATCHALL "[^\r\n]+" objects "${text}")
list(REMOVE_DUPLICATES objects)
_gencode_escape(binary "${binary}")
cmake_path(GET plan PARENT_PATH work)
_gencode_verify("${target}" "${sources}" "${own}" "${objects}" "${binary}" "${links}" "${work}")
_gencode_raise()
