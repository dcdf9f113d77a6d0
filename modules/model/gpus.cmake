# A GPU that someone has asked about: the record label|shown|number|driver|triple. Its capability is
# <shown> to users and <number> to the compiler. The last two are "" unless they are known.

# Splits the GPU in the variable <gpu> into gpu_* variables.
macro(_gencode_unpack_gpu gpu)
  _gencode_unpack(${gpu} gpu_label gpu_shown gpu_number gpu_driver gpu_triple)
endmacro()

# Appends a GPU to the list variable <gpus>. The fields after <number> may be left out.
function(_gencode_add_gpu _gencode_gpus label shown number)
  string(REPLACE ";" "|" _gencode_more "${ARGN}")
  list(APPEND ${_gencode_gpus} "${label}|${shown}|${number}|${_gencode_more}")
  set(${_gencode_gpus} "${${_gencode_gpus}}" PARENT_SCOPE)
endfunction()

# Sets <out> to <gpus> as a phrase: a100 (8.0), l4 (8.9).
function(_gencode_gpus_phrase out gpus)
  list(TRANSFORM gpus REPLACE "^([^|]*)\\|([^|]*)\\|.*" "\\1 (\\2)")
  list(REMOVE_DUPLICATES gpus)
  list(JOIN gpus ", " gpus)
  set(${out} "${gpus}" PARENT_SCOPE)
endfunction()

# Sets <out> to the numbers of <gpus>, sorted.
function(_gencode_numbers_of_gpus out gpus)
  list(TRANSFORM gpus REPLACE "^[^|]*\\|[^|]*\\|([0-9]+).*" "\\1")
  list(REMOVE_DUPLICATES gpus)
  list(SORT gpus COMPARE NATURAL)
  set(${out} "${gpus}" PARENT_SCOPE)
endfunction()

# Sets <out> to those of <gpus> that none of the sorted <images> serves.
function(_gencode_unserved out gpus images)
  set(unserved "")
  foreach(gpu IN LISTS gpus)
    _gencode_unpack_gpu(gpu)
    _gencode_best_image(image "${images}" ${gpu_number})
    if(image STREQUAL "")
      list(APPEND unserved "${gpu}")
    endif()
  endforeach()
  set(${out} "${unserved}" PARENT_SCOPE)
endfunction()
