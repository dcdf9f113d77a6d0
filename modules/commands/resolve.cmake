# gencode_resolve(<prefix> FOR <item>... [TOOLKIT <version> | COMPILER <path>]
#                 [FALLBACK <item>...] [SUPPORTS <item>...] [REQUIRES <feature>...]
#                 [EXCEPT <item>...] [AS_LISTED] [SUFFIX a|f|none] [MINIMAL] [STRICT] [COMPRESS]
#                 [PTX highest|none] [PTX_ONLY])
#
# Sets <prefix>_ARCHITECTURES, _FLAGS, _TORCH_LIST and _CAPABILITIES, and nothing else.
function(gencode_resolve prefix)
  _gencode_begin()
  _gencode_arguments(
    gencode_resolve 1 "MINIMAL;STRICT;PTX_ONLY;AS_LISTED;COMPRESS" "TOOLKIT;COMPILER;SUFFIX;PTX"
    "FOR;FALLBACK;SUPPORTS;REQUIRES;EXCEPT" FOR
  )
  if(NOT arg_TOOLKIT STREQUAL "" AND NOT arg_COMPILER STREQUAL "")
    set(error "gencode_resolve takes TOOLKIT or COMPILER, not both.")
  endif()
  _gencode_load_builder_table()
  _gencode_query_of_arguments(query FOR)
  _gencode_resolve_query(plan ${query})
  _gencode_raise()
  _gencode_print_remarks(${plan})
  _gencode_results(result ${plan})
  foreach(name IN ITEMS ARCHITECTURES FLAGS TORCH_LIST CAPABILITIES)
    set(${prefix}_${name} "${result_${name}}" PARENT_SCOPE)
  endforeach()
endfunction()
