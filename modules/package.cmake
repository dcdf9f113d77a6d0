# Loads the public commands, and what gencode_select needs. The rest comes by _gencode_use.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/core.cmake")
_gencode_use(project/inputs project/selection project/before_cuda project/stray_flags)
_gencode_use(project/finish)
_gencode_use(commands/resolve commands/select commands/target commands/sources commands/header)
_gencode_use(commands/verify commands/device commands/detect)
_gencode_use(commands/add_device commands/add_fleet commands/add_catalog)
