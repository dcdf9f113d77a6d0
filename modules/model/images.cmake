# Lists of images, such as 90a-real and 120-virtual, and their spellings.

# Sorts the images in the variable <name> by number, then plain, f, a, then SASS before PTX.
function(_gencode_sort_images name)
  string(REPLACE "a-" "g-" sorted "${${name}}")
  list(REMOVE_DUPLICATES sorted)
  list(SORT sorted COMPARE NATURAL)
  string(REPLACE "g-" "a-" sorted "${sorted}")
  set(${name} "${sorted}" PARENT_SCOPE)
endfunction()

# Takes N-real out of the list variable <name> where Nf-real is there: nvcc refuses the pair.
# Sets <name>_folded to those numbers.
function(_gencode_fold_images name)
  set(kept "${${name}}")
  string(REGEX MATCHALL "[0-9]+f-real" families "${kept}")
  set(folded "")
  foreach(family IN LISTS families)
    string(REPLACE "f-real" "" number "${family}")
    if("${number}-real" IN_LIST kept)
      list(REMOVE_ITEM kept ${number}-real)
      list(APPEND folded ${number})
    endif()
  endforeach()
  set(${name} "${kept}" PARENT_SCOPE)
  set(${name}_folded "${folded}" PARENT_SCOPE)
endfunction()

# Sets <out> to the numbers of <images>, without suffixes.
function(_gencode_numbers out images)
  string(REGEX MATCHALL "[0-9]+" numbers "${images}")
  list(REMOVE_DUPLICATES numbers)
  set(${out} "${numbers}" PARENT_SCOPE)
endfunction()

# Sets <out> to the flags that make nvcc build <images>.
function(_gencode_nvcc_flags out images)
  set(flag "-gencode=arch=compute_\\1,code=")
  string(REGEX REPLACE "([0-9af]+)-real" "${flag}sm_\\1" flags "${images}")
  string(REGEX REPLACE "([0-9af]+)-virtual" "${flag}compute_\\1" flags "${flags}")
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# The same for clang. It builds SASS for every arch that it is given, and its default for PTX
# varies by version.
function(_gencode_clang_flags out images)
  string(REGEX REPLACE "([0-9af]+)-[a-z]+" "--cuda-gpu-arch=sm_\\1" flags "${images}")
  if(NOT images STREQUAL "")
    list(REMOVE_DUPLICATES flags)
    list(FILTER images INCLUDE REGEX "virtual")
    string(REGEX REPLACE "([0-9af]+)-virtual" "--cuda-include-ptx=sm_\\1" ptx "${images}")
    list(APPEND flags --no-cuda-include-ptx=all ${ptx})
  endif()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# Sets <out> to <images> without their suffixes.
function(_gencode_plain_images out images)
  string(REGEX REPLACE "[af]-" "-" images "${images}")
  _gencode_sort_images(images)
  set(${out} "${images}" PARENT_SCOPE)
endfunction()

# Sets <out> to the images of a CUDA_ARCHITECTURES <value>; other words are left out.
function(_gencode_images_of_value out value)
  list(FILTER value INCLUDE REGEX "^[1-9][0-9]+[af]?(-real|-virtual)?$")
  list(TRANSFORM value REPLACE "^([0-9af]+)$" "\\1-real;\\1-virtual")
  _gencode_sort_images(value)
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Sets <out> to <images> as TORCH_CUDA_ARCH_LIST, where PTX always comes with its SASS.
function(_gencode_torch_list out images)
  string(REGEX REPLACE "-[a-z]+" "" archs "${images}")
  list(REMOVE_DUPLICATES archs)
  set(entries "")
  foreach(arch IN LISTS archs)
    string(REPLACE "f" "" plain "${arch}")
    if(NOT plain STREQUAL arch AND plain IN_LIST archs)
      # Torch would ask nvcc for sm_N beside sm_Nf. The plain one runs on the same GPUs.
      continue()
    endif()
    _gencode_dotted(entry ${arch})
    if("${arch}-virtual" IN_LIST images)
      string(APPEND entry "+PTX")
    endif()
    list(APPEND entries ${entry})
  endforeach()
  set(${out} "${entries}" PARENT_SCOPE)
endfunction()
