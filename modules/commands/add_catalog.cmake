# gencode_add_catalog(<file> [OVERRIDE])
#
# Adds the devices and fleets of a table.
function(gencode_add_catalog path)
  _gencode_begin()
  _gencode_arguments(gencode_add_catalog 1 OVERRIDE "" "")
  cmake_path(ABSOLUTE_PATH path NORMALIZE)
  _gencode_load_table("${path}" ${arg_OVERRIDE})
  _gencode_raise()
endfunction()
