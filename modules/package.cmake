# Loads the public commands.
include_guard(GLOBAL)

include("${CMAKE_CURRENT_LIST_DIR}/core.cmake")
_gencode_include(catalog facts suggest)
_gencode_include(request table)
_gencode_include(host probe)
_gencode_include(resolve gpus)
_gencode_layers(project)
_gencode_include(commands resolve select target sources header verify device detect)
_gencode_include(commands add_device add_fleet add_catalog)
_gencode_add_jit_target()
