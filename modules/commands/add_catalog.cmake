include_guard(GLOBAL)

# gencode_add_catalog(<file> [OVERRIDE])
#
# Adds the devices and fleets of a tab-separated table.
function(gencode_add_catalog path)
  _gencode_begin()
  cmake_parse_arguments(PARSE_ARGV 1 arg "OVERRIDE" "" "")
  _gencode_check_arguments(gencode_add_catalog)
  cmake_path(ABSOLUTE_PATH path NORMALIZE)
  set(override ${arg_OVERRIDE})
  _gencode_use(catalog_table)
  _gencode_load_table("${path}")
  _gencode_raise()
endfunction()
