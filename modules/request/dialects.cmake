# Other tools' ways to name GPUs. A dialect is the function _gencode_dialect_<name>(<out> <text>) in
# dialects/<name>.cmake. It gets the escaped request, and sets <out> to the items that it finds
# there and <out>_rest to the text that is left, which it may also have rewritten.

# Lists the dialect <name> for requests whose lower-case text matches <pattern>.
function(_gencode_dialect name pattern)
  include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/dialects/${name}.cmake")
  set_property(GLOBAL APPEND PROPERTY _gencode_dialects ${name})
  set_property(GLOBAL PROPERTY _gencode_dialect_${name} "${pattern}")
endfunction()

_gencode_dialect(nvcc "arch[= \n]|-gpu-architecture")

# Runs the dialects, in the order above, as if they were one.
function(_gencode_translate out text)
  _gencode_global(names dialects)
  set(items "")
  string(TOLOWER "${text}" lower)
  foreach(name IN LISTS names)
    _gencode_global(pattern dialect_${name})
    if(lower MATCHES "${pattern}")
      cmake_language(CALL _gencode_dialect_${name} more "${text}")
      _gencode_return_on_error()
      list(APPEND items ${more})
      set(text "${more_rest}")
      string(TOLOWER "${text}" lower)
    endif()
  endforeach()
  set(${out} "${items}" PARENT_SCOPE)
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
