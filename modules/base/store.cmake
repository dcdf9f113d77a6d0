# Values, records, and reading what CMake keeps.
#
# A value is a named set of fields that lasts for the whole run, and is passed by its name. A record
# is one list element, with its fields joined by |; only the file that owns it builds or splits it.
#
# CMake reads a variable that has no value from the cache, where it is the user's. So every local
# gets a value before it is read, and these functions stand in for commands that may unset one.

# Declares the fields of the values of <kind>.
function(_gencode_declare kind)
  set_property(GLOBAL PROPERTY _gencode_fields_${kind} ${ARGN})
endfunction()

# Sets the variable <kind> to a new value of that kind, and stores the fields that follow in it as
# _gencode_put does. The others are empty.
function(_gencode_new _gencode_kind)
  get_property(_gencode_count GLOBAL PROPERTY _gencode_values)
  math(EXPR _gencode_count "0${_gencode_count} + 1")
  set_property(GLOBAL PROPERTY _gencode_values ${_gencode_count})
  _gencode_put(${_gencode_kind}@${_gencode_count} ${ARGN})
  set(${_gencode_kind} ${_gencode_kind}@${_gencode_count} PARENT_SCOPE)
endfunction()

# Sets the variable <kind> to the one value of a kind that has no other.
macro(_gencode_the kind)
  set(${kind} ${kind}@0)
endmacro()

# Stops unless the values of <kind> have the <field>.
function(_gencode_check_field kind field)
  get_property(_gencode_fields GLOBAL PROPERTY _gencode_fields_${kind})
  if(NOT field IN_LIST _gencode_fields)
    message(FATAL_ERROR "Gencode has a bug: a ${kind} has no field ${field}.")
  endif()
endfunction()

# Sets <kind>_<field> for each field that follows the value: _gencode_get(${plan} images) sets
# plan_images.
function(_gencode_get _gencode_value)
  string(REGEX MATCH "^[a-z]+" _gencode_kind "${_gencode_value}")
  foreach(_gencode_field IN LISTS ARGN)
    get_property(_gencode_content GLOBAL PROPERTY _gencode_${_gencode_value}.${_gencode_field})
    if(NOT DEFINED _gencode_content)
      _gencode_check_field(${_gencode_kind} ${_gencode_field})
    endif()
    set(${_gencode_kind}_${_gencode_field} "${_gencode_content}" PARENT_SCOPE)
  endforeach()
endfunction()

# The reverse of _gencode_get.
function(_gencode_put _gencode_value)
  string(REGEX MATCH "^[a-z]+" _gencode_kind "${_gencode_value}")
  get_property(_gencode_fields GLOBAL PROPERTY _gencode_fields_${_gencode_kind})
  foreach(_gencode_field IN LISTS ARGN)
    if(NOT _gencode_field IN_LIST _gencode_fields)
      _gencode_check_field(${_gencode_kind} ${_gencode_field})
    endif()
    set_property(
      GLOBAL PROPERTY _gencode_${_gencode_value}.${_gencode_field}
      "${${_gencode_kind}_${_gencode_field}}"
    )
  endforeach()
endfunction()

# Appends the elements that follow to the list <field> of <value>.
function(_gencode_append value field)
  _gencode_get(${value} ${field})
  set_property(GLOBAL APPEND PROPERTY _gencode_${value}.${field} ${ARGN})
endfunction()

# Sets <out> to the entry for <key> of a <field> of <value> that is a table, or to "".
function(_gencode_get_entry out value field key)
  get_property(_gencode_content GLOBAL PROPERTY "_gencode_${value}.${field} ${key}")
  set(${out} "${_gencode_content}" PARENT_SCOPE)
endfunction()

# The reverse of _gencode_get_entry.
function(_gencode_put_entry value field key content)
  string(REGEX MATCH "^[a-z]+" kind "${value}")
  _gencode_check_field(${kind} ${field})
  set_property(GLOBAL PROPERTY "_gencode_${value}.${field} ${key}" "${content}")
endfunction()

# Sets <out> to a new value with the fields of <value>.
function(_gencode_copy out value)
  string(REGEX REPLACE "@.*" "" kind "${value}")
  _gencode_global(fields fields_${kind})
  _gencode_get(${value} ${fields})
  _gencode_new(${kind} ${fields})
  set(${out} ${${kind}} PARENT_SCOPE)
endfunction()

# Splits the record held by the variable <record> into the variables named after it.
macro(_gencode_unpack record)
  string(REPLACE "|" ";" _gencode_fields "${${record}}||||||||||")
  list(POP_FRONT _gencode_fields ${ARGN})
endmacro()

# Sets <out> to the global property _gencode_<name>, or to "". Those hold what has been worked out
# once and would be the same again; all that changes is in values.
function(_gencode_global out name)
  get_property(_gencode_content GLOBAL PROPERTY "_gencode_${name}")
  set(${out} "${_gencode_content}" PARENT_SCOPE)
endfunction()

# As get_property, but <out> is "" where there is no such property.
function(_gencode_property out)
  get_property(_gencode_content ${ARGN})
  set(${out} "${_gencode_content}" PARENT_SCOPE)
endfunction()

# Sets <out> to the environment variable <name>, or to "".
function(_gencode_getenv out name)
  set(${out} "" PARENT_SCOPE)
  if(DEFINED ENV{${name}})
    set(${out} "$ENV{${name}}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the CMake variable <name>, or to "".
function(_gencode_variable out name)
  set(${out} "" PARENT_SCOPE)
  if(DEFINED ${name})
    set(${out} "${${name}}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the CMake variable <name>, or if that is empty to the environment's.
function(_gencode_setting out name)
  _gencode_variable(value ${name})
  if(value STREQUAL "")
    _gencode_getenv(value ${name})
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()
