include_guard(GLOBAL)

# gencode_resolve(<prefix> FOR <item>... [TOOLKIT <version> | COMPILER <path>]
#                 [FALLBACK <item>...] [SUPPORTS <item>...] [REQUIRES <feature>...]
#                 [SUFFIX a|f|none] [MINIMAL] [STRICT] [PTX_ONLY])
#
# Sets <prefix>_ARCHITECTURES, _FLAGS, _TORCH_LIST and _CAPABILITIES, and nothing else.
function(gencode_resolve prefix)
  _gencode_begin()
  cmake_parse_arguments(
    PARSE_ARGV
    1
    arg
    "MINIMAL;STRICT;PTX_ONLY"
    "TOOLKIT;COMPILER;SUFFIX"
    "FOR;FALLBACK;SUPPORTS;REQUIRES"
  )
  _gencode_check_arguments(gencode_resolve FOR)
  if(DEFINED arg_TOOLKIT AND DEFINED arg_COMPILER)
    set(error "gencode_resolve takes TOOLKIT or COMPILER, not both.")
  endif()
  _gencode_load_builder_table()
  _gencode_resolve_arguments(FOR)
  _gencode_raise()
  _gencode_print_remarks()
  _gencode_set_results(result ${cc_id} "${plan_images}")
  foreach(name IN ITEMS ARCHITECTURES FLAGS TORCH_LIST CAPABILITIES)
    set(${prefix}_${name} "${result_${name}}" PARENT_SCOPE)
  endforeach()
endfunction()
