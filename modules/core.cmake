# Loads the layers that turn a request into a plan and show it. docs/development.md draws them all.
# Reading them is most of what `gencode flags` costs, so what only some requests need is not here.
include_guard(GLOBAL)

# Includes the files that follow from the folder modules/<folder>.
function(_gencode_include folder)
  foreach(name IN LISTS ARGN)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${folder}/${name}.cmake")
  endforeach()
endfunction()

# The same, for files that many places ask for, or one place many times.
function(_gencode_include_once folder)
  foreach(name IN LISTS ARGN)
    get_property(is_loaded GLOBAL PROPERTY _gencode_loaded_${folder}/${name} SET)
    if(NOT is_loaded)
      set_property(GLOBAL PROPERTY _gencode_loaded_${folder}/${name} TRUE)
      _gencode_include(${folder} ${name})
    endif()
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
