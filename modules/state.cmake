# Carries variables across scopes and directories, for the length of one configure.
include_guard(GLOBAL)

# Saves the variables named after <key> under that key.
function(_gencode_save _gencode_key)
  get_property(_gencode_names GLOBAL PROPERTY _gencode_saved_${_gencode_key})
  foreach(_gencode_name IN LISTS ARGN)
    set_property(GLOBAL PROPERTY _gencode_${_gencode_key}/${_gencode_name} "${${_gencode_name}}")
  endforeach()
  list(APPEND _gencode_names ${ARGN})
  list(REMOVE_DUPLICATES _gencode_names)
  set_property(GLOBAL PROPERTY _gencode_saved_${_gencode_key} "${_gencode_names}")
endfunction()

# Sets, in the caller, every variable that was saved under <key>.
function(_gencode_load key)
  get_property(names GLOBAL PROPERTY _gencode_saved_${key})
  foreach(name IN LISTS names)
    get_property(value GLOBAL PROPERTY _gencode_${key}/${name})
    set(${name} "${value}" PARENT_SCOPE)
  endforeach()
endfunction()

# Queues <name> to be set to <value> in the project's scope, however deep the call.
function(_gencode_set_outside name value)
  set_property(GLOBAL PROPERTY _gencode_outside/${name} "${value}")
  set_property(GLOBAL APPEND PROPERTY _gencode_saved_outside ${name})
endfunction()

# Sets the queued variables. For the end of a function that the project's scope has called.
macro(_gencode_flush_outside)
  get_property(_gencode_names GLOBAL PROPERTY _gencode_saved_outside)
  set_property(GLOBAL PROPERTY _gencode_saved_outside "")
  foreach(_gencode_name IN LISTS _gencode_names)
    get_property(_gencode_value GLOBAL PROPERTY _gencode_outside/${_gencode_name})
    set(${_gencode_name} "${_gencode_value}" PARENT_SCOPE)
  endforeach()
endmacro()
