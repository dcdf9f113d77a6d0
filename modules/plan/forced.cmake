# What a forced compile gets in place of its own archs. `gencode run --force`, GENCODE_FORCE and
# FindCUDA all ask here.
_gencode_include(model nvcc_flags)

# Sets <out> to the one image of the <images> of a plan that a call of <kind> gets, if it had <old>.
function(_gencode_single_image out kind old images)
  set(sass "${images}")
  list(FILTER sass INCLUDE REGEX "real")
  string(REGEX MATCH "^[0-9]+" number "${old}")
  if(kind MATCHES "ptx|ltoir" OR sass STREQUAL "")
    # The highest that serves every GPU.
    string(REGEX REPLACE "^([0-9]+).*" "\\1-virtual" image "${images}")
  elseif(";${sass}" MATCHES ";(${number}[af]?-real)")
    # A build that makes a cubin for each arch keeps those that were asked for.
    set(image ${CMAKE_MATCH_1})
  else()
    list(GET sass 0 image)
  endif()
  set(${out} ${image} PARENT_SCOPE)
endfunction()

# Sets <out> to the images that <plan> forces on a call of <kind>: compile, ptx, ltoir, cubin,
# preprocess, link or device-link. Its own <archs> are flags, or entries of CUDA_ARCHITECTURES.
# <out> is "" where they are to stay: code that is built only for archs with a suffix has
# instructions that other GPUs lack. With <all>, nothing stays.
function(_gencode_forced_images out kind archs plan all)
  _gencode_get(${plan} images compiler)
  _gencode_get(${plan_compiler} archs)
  _gencode_images_of_value(old "${archs}")
  _gencode_images_of_flags(more "${archs}")
  list(APPEND old ${more})
  string(REGEX REPLACE "-[a-z]+" "" refused "${old}")
  list(REMOVE_ITEM refused ${compiler_archs})
  _gencode_is_narrowed(narrowed "${archs}")
  if(narrowed AND refused STREQUAL "" AND NOT all AND NOT kind MATCHES "link")
    set(plan_images "")
  elseif(kind MATCHES "ptx|ltoir|cubin|preprocess")
    _gencode_single_image(plan_images ${kind} "${old}" "${plan_images}")
  elseif(kind MATCHES "link" AND NOT all)
    # The link keeps the archs of the sources that were left alone.
    foreach(image IN LISTS old)
      if(image MATCHES "^([0-9]+[af])-real" AND CMAKE_MATCH_1 IN_LIST compiler_archs)
        list(APPEND plan_images ${image})
      endif()
    endforeach()
    _gencode_sort_images(plan_images)
    _gencode_fold_images(plan_images)
  endif()
  set(${out} "${plan_images}" PARENT_SCOPE)
endfunction()
