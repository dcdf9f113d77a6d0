# Loads the public commands and what they need in a project.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/core.cmake")
foreach(
  _gencode_module
  IN
  ITEMS
    binary/cuobjdump
    project/inputs project/selection project/before_cuda project/stray_flags project/culprit
    project/inject project/targets project/kernels project/groups project/device_link
    project/header project/verify_plan project/finish
    commands/resolve commands/select commands/target commands/sources commands/header
    commands/verify commands/device commands/detect
    commands/add_device commands/add_fleet commands/add_catalog
)
  include("${CMAKE_CURRENT_LIST_DIR}/${_gencode_module}.cmake")
endforeach()
unset(_gencode_module)
