# gencode_select([DEFAULT <item>...] [FALLBACK <item>...] [SUPPORTS <item>...]
#                [IGNORE <variable>...] [SUFFIX a|f|none] [PTX highest|none]
#                [MINIMAL] [STRICT] [COMPRESS])
#
# Resolves the builder's request. Sets CMAKE_CUDA_ARCHITECTURES, GENCODE_ARCHITECTURES,
# GENCODE_FLAGS, GENCODE_TORCH_LIST and GENCODE_CAPABILITIES, and writes gencode.json.
function(gencode_select)
  _gencode_begin()
  _gencode_arguments(
    gencode_select 0 "MINIMAL;STRICT;COMPRESS" "SUFFIX;PTX" "DEFAULT;FALLBACK;SUPPORTS;IGNORE"
  )
  string(REPLACE "\\;" ";" selection_ignore "${arg_IGNORE}")
  _gencode_check_ignored("${selection_ignore}")
  _gencode_raise()
  _gencode_load_builder_table()
  _gencode_raise()
  _gencode_escape(selection_default "${arg_DEFAULT}")
  _gencode_escape(selection_supports "${arg_SUPPORTS}")
  _gencode_parse_fallback(selection_fallback "${arg_FALLBACK}")
  _gencode_raise()
  if(NOT COMMAND _gencode_inject)
    _gencode_uncache_off()
  endif()
  _gencode_new(selection default supports fallback ignore)
  _gencode_switches(switches MINIMAL STRICT COMPRESS)
  set(_GENCODE_SHOW_NUMBERS FALSE)
  _gencode_select(${selection} "${arg_SUFFIX}" "${arg_PTX}" "${switches}")
  _gencode_flush_outside()
endfunction()
