include_guard(GLOBAL)

# gencode_add_device(<tag> [CAPABILITY <x.y>] [NAME <product>] [ALIASES <name>...] [L2_BYTES <n>]
#                    [HOST_TRIPLE <triple>] [HOST_CPU <cpu>] [HOST_CORES <n>] [PLATFORM <platform>]
#                    [OVERRIDE])
function(gencode_add_device tag)
  _gencode_begin()
  set(
    keywords
    NAME
    CAPABILITY
    L2_BYTES
    HOST_TRIPLE
    HOST_CPU
    HOST_CORES
    PLATFORM
  )
  set(
    variables
    name
    capability
    l2
    triple
    cpu
    cores
    platform
  )
  cmake_parse_arguments(PARSE_ARGV 1 arg "OVERRIDE" "${keywords}" "ALIASES")
  _gencode_check_arguments(gencode_add_device)
  foreach(keyword variable IN ZIP_LISTS keywords variables)
    _gencode_escape(device_${variable} "${arg_${keyword}}")
  endforeach()
  _gencode_escape(device_tag "${tag}")
  string(REGEX REPLACE "\\\\?;" "|" aliases "${arg_ALIASES}")
  _gencode_escape(device_aliases "${aliases}")
  set(override ${arg_OVERRIDE})
  _gencode_use(catalog_own)
  _gencode_add_device()
  _gencode_raise()
endfunction()
