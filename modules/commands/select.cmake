include_guard(GLOBAL)

# gencode_select([DEFAULT <item>...] [FALLBACK <item>...] [SUFFIX a|f|none] [MINIMAL] [STRICT])
#
# Resolves the builder's request. Sets CMAKE_CUDA_ARCHITECTURES, GENCODE_ARCHITECTURES,
# GENCODE_FLAGS, GENCODE_TORCH_LIST and GENCODE_CAPABILITIES, and writes gencode.json.
function(gencode_select)
  _gencode_begin()
  cmake_parse_arguments(PARSE_ARGV 0 arg "MINIMAL;STRICT" "SUFFIX" "DEFAULT;FALLBACK")
  _gencode_check_arguments(gencode_select)
  set(arg_PTX_ONLY FALSE)
  _gencode_select(FALSE)
  _gencode_flush_outside()
endfunction()
