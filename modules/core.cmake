# Loads what every entry point needs to turn a request into a plan.
include_guard(GLOBAL)

foreach(
  _gencode_module
  IN
  ITEMS
    text errors state files architectures coverage images
    catalog catalog_own catalog_table device_facts suggest request request_flags
    compiler compiler_clang advice plan minimal narrow features
    detect resolve compile_flags json report
)
  include("${CMAKE_CURRENT_LIST_DIR}/${_gencode_module}.cmake")
endforeach()
unset(_gencode_module)
