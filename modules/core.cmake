# Loads the layers that turn a request into a plan and show it. docs/development.md draws them all.
# Reading them is most of what `gencode flags` costs, so what only some requests need is not here.
include_guard(GLOBAL)

# Includes the files that follow from the folder modules/<folder>, unless they have been included.
# include_guard() would have CMake read each of them again, only to skip it.
function(_gencode_include folder)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}")
  get_property(_gencode_loaded GLOBAL PROPERTY "_gencode_loaded_${folder}")
  if(DEFINED _gencode_loaded)
    list(REMOVE_ITEM ARGN ${_gencode_loaded})
  endif()
  set_property(GLOBAL APPEND PROPERTY "_gencode_loaded_${folder}" "${ARGN}")
  foreach(name IN LISTS ARGN)
    include("${folder}/${name}.cmake")
  endforeach()
endfunction()

# Includes the layers that follow, for an entry point that needs more than these.
function(_gencode_layers)
  foreach(layer IN LISTS ARGN)
    _gencode_include(${layer} layer)
  endforeach()
endfunction()

_gencode_include(base text errors store arguments columns files data cmake_internals)
_gencode_include(model architectures toolkits images coverage compiler options items gpus)
_gencode_include(catalog devices machines lookup)
_gencode_include(request sets remarks names dialects parse builder_table)
_gencode_include(plan rows advice members constraints plan)
_gencode_include(host programs ptxas clang remembered compilers)
_gencode_include(resolve native features resolve)
_gencode_include(output report formats)
