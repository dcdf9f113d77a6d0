# Sets variables in the project's scope, however deep the call.

# Queues <name> to be set to <value>.
function(_gencode_set_outside name value)
  set_property(GLOBAL PROPERTY _gencode_outside_${name} "${value}")
  set_property(GLOBAL APPEND PROPERTY _gencode_outside ${name})
endfunction()

# Sets the queued variables. For the end of a function that the project's scope has called.
macro(_gencode_flush_outside)
  _gencode_global(_gencode_names outside)
  set_property(GLOBAL PROPERTY _gencode_outside "")
  foreach(_gencode_name IN LISTS _gencode_names)
    _gencode_global(_gencode_value outside_${_gencode_name})
    set(${_gencode_name} "${_gencode_value}" PARENT_SCOPE)
  endforeach()
endmacro()

# Sets <out> to the environment variable <name>, even while we hide it from CMake.
function(_gencode_environment out name)
  _gencode_getenv(value ${name})
  if(value STREQUAL "")
    _gencode_global(value hidden_${name})
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether there is a normal variable <name>, even one that equals its cache entry.
function(_gencode_is_normal_variable out name)
  set(${out} FALSE PARENT_SCOPE)
  if(DEFINED CACHE{${name}})
    set(_gencode_cached "$CACHE{${name}}")
    set_property(CACHE ${name} PROPERTY VALUE _gencode_cached)
    if(NOT "${${name}}" STREQUAL "_gencode_cached")
      set(${out} TRUE PARENT_SCOPE)
    endif()
    set_property(CACHE ${name} PROPERTY VALUE "${_gencode_cached}")
  elseif(DEFINED ${name})
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()
