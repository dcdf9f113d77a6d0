# What gencode_verify hands from the configure to the build. A source is the record
# group|images|file: a CUDA file (escaped), and what is planned for it.
include_guard(GLOBAL)

# Splits the source in the variable <source> into source_* variables.
macro(_gencode_unpack_source source)
  _gencode_unpack(${source} source_group source_images source_file)
  string(REPLACE " " ";" source_images "${source_images}")
endmacro()

# Appends a source to the list variable <list>.
function(_gencode_add_source list group images file)
  list(JOIN images " " images)
  set(${list} ${${list}} "${group}|${images}|${file}" PARENT_SCOPE)
endfunction()
