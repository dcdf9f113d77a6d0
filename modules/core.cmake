# Loads what every entry point needs to turn a request into a plan.
include_guard(GLOBAL)

# Loads the named modules. What most configures never need is loaded this way where it is used,
# since reading it would cost more than resolving a request.
function(_gencode_use)
  foreach(module IN LISTS ARGN)
    get_property(loaded GLOBAL PROPERTY _gencode_loaded_${module})
    if(NOT loaded)
      set_property(GLOBAL PROPERTY _gencode_loaded_${module} TRUE)
      include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${module}.cmake")
    endif()
  endforeach()
endfunction()

_gencode_use(text errors state files architectures coverage images json report compile_flags)
_gencode_use(catalog request request_flags compiler plan plan_items advice resolve)
