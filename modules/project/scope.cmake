# Sets variables in the project's scope, however deep the call. What waits for that is the one value
# of the kind scope.
#   names, values   the variables to set, and by its name the value of each
#   hidden          by its name, an environment variable that CMake is not to see
_gencode_declare(scope names values hidden)

# Queues <name> to be set to <value>.
function(_gencode_set_outside name value)
  _gencode_the(scope)
  _gencode_put_entry(${scope} values ${name} "${value}")
  _gencode_append(${scope} names ${name})
endfunction()

# Sets the queued variables. For the end of a function that the project's scope has called.
macro(_gencode_flush_outside)
  _gencode_the(scope)
  _gencode_get(${scope} names)
  foreach(_gencode_name IN LISTS scope_names)
    _gencode_get_entry(_gencode_value ${scope} values ${_gencode_name})
    set(${_gencode_name} "${_gencode_value}" PARENT_SCOPE)
  endforeach()
  set(scope_names "")
  _gencode_put(${scope} names)
endmacro()

# Unsets the environment variable <name>, which _gencode_environment still gives.
function(_gencode_hide_environment name)
  _gencode_the(scope)
  _gencode_put_entry(${scope} hidden ${name} "$ENV{${name}}")
  unset(ENV{${name}})
endfunction()

# Sets <out> to the environment variable <name>, even while we hide it from CMake.
function(_gencode_environment out name)
  _gencode_getenv(value ${name})
  if(value STREQUAL "")
    _gencode_the(scope)
    _gencode_get_entry(value ${scope} hidden ${name})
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
