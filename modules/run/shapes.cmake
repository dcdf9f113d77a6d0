# The shape of a call of nvcc: all that bears on its archs. watcher/intercept.cpp writes it to a
# file. It is a value with these fields.
#   compiler
#   kind       compile, ptx or cubin (one image of a source); link or device-link; preprocess or
#              dry-run, which build nothing; or other, for what needs no arch
#   relocatable, whole   whether its code is for a device link; whether it links too
#   words      its escaped words about archs
_gencode_declare(shape compiler kind relocatable whole words)

# Sets <out>_<kind> to the options that make each kind of call, and <out> to them all.
function(_gencode_nvcc_modes out)
  set(other "--version;-V;--help;-h;--list-gpu-arch;-arch-ls;--list-gpu-code;-code-ls;-lib;--lib")
  set(preprocess "-E;--preprocess;-M;-MM;--generate-dependencies;--generate-nonsystem-dependencies")
  set(ptx "-ptx;--ptx;-optix-ir;--optix-ir;-ltoir;--ltoir")
  set(cubin "-cubin;--cubin")
  set(link "-dlink;--device-link")
  set(object "-c;--compile;-dc;--device-c;-dw;--device-w;-fatbin;--fatbin;-cuda;--cuda")
  set(all "-rdc;--relocatable-device-code;-dryrun;--dryrun")
  foreach(
    name
    IN
    ITEMS other preprocess ptx cubin link object
  )
    list(APPEND all ${${name}})
    list(JOIN ${name} "|" pattern)
    set(${out}_${name} " (${pattern}) " PARENT_SCOPE)
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# Sets <out> to the escaped lines of the file <path>.
function(_gencode_escaped_lines out path)
  file(READ "${path}" text)
  _gencode_escape(text "${text}")
  string(REGEX REPLACE "\n$" "" text "${text}")
  string(REPLACE "\n" ";" lines "${text}")
  set(${out} "${lines}" PARENT_SCOPE)
endfunction()

# Sets <out> to the shape in the file <path>.
function(_gencode_read_shape out path)
  _gencode_escaped_lines(shape_words "${path}")
  list(POP_FRONT shape_words nvcc modes)
  _gencode_unescape(nvcc "${nvcc}")
  _gencode_compiler(shape_compiler "${nvcc}")
  _gencode_return_on_error()
  _gencode_nvcc_modes(is)
  set(modes " ${modes} ")
  string(
    REGEX MATCH
    " (-dc|--device-c|-rdc=true|--relocatable-device-code=true) "
    shape_relocatable
    "${modes}"
  )
  set(shape_whole TRUE)
  if(modes MATCHES "${is_object}")
    set(shape_whole FALSE)
  endif()
  if(modes MATCHES " identify " OR (modes MATCHES "${is_other}" AND NOT modes MATCHES " source "))
    set(shape_kind other)
  elseif(modes MATCHES "${is_preprocess}| --?dryrun ")
    set(shape_kind preprocess)
  elseif(modes MATCHES "${is_ptx}")
    set(shape_kind ptx)
  elseif(modes MATCHES "${is_cubin}")
    set(shape_kind cubin)
  elseif(modes MATCHES "${is_link}")
    set(shape_kind device-link)
  elseif(modes MATCHES " source " OR NOT shape_whole)
    set(shape_kind compile)
  else()
    set(shape_kind link)
  endif()
  if(modes MATCHES " --?dryrun " AND NOT shape_kind STREQUAL "other")
    # sccache learns its steps so.
    string(REGEX MATCH "${is_ptx}|${is_cubin}|${is_preprocess}" single "${modes}")
    if(single STREQUAL "")
      set(shape_kind dry-run)
    endif()
  endif()
  _gencode_new(shape compiler kind relocatable whole words)
  set(${out} ${shape} PARENT_SCOPE)
endfunction()

# Sets <out> to the one image of <plan> for a call of <kind> that had the images <old>.
function(
  _gencode_single_image
  out
  kind
  old
  plan
  run
)
  _gencode_get(${plan} images compiler)
  set(sass "${plan_images}")
  list(FILTER sass INCLUDE REGEX "real")
  string(REGEX MATCH "^[0-9]+" number "${old}")
  if(kind STREQUAL "ptx" OR sass STREQUAL "")
    _gencode_plan_run(plan ${run} ${plan_compiler} ptx_only)
    _gencode_return_on_error()
    _gencode_get(${plan} images)
    set(sass "${plan_images}")
  elseif(";${sass}" MATCHES ";(${number}[af]?-real)")
    # A build that makes a cubin for each arch keeps those that were asked for.
    set(sass ${CMAKE_MATCH_1})
  endif()
  list(GET sass 0 image)
  set(${out} ${image} PARENT_SCOPE)
endfunction()

# Sets <out> to the arch <flags> of a compile, as LTO code if its other words <rest> or its <old>
# images ask for that, and <out>_rest to the words that can stay. nvcc takes -dlto beside -arch, but
# not beside -gencode. So a call that also links (<whole>) for several archs gets both kinds of
# code.
function(
  _gencode_lto_flags
  out
  flags
  rest
  old
  whole
)
  set(option "(^|;)(-dlto|--dlink-time-opt|-lto|--lto)(;|$)")
  string(REPLACE "code=sm_" "code=lto_" intermediate "${flags}")
  if(whole AND rest MATCHES "${option}" AND flags MATCHES "^[^;]*code=(sm_[0-9af]+)$")
    set(flags -arch=${CMAKE_MATCH_1})
  elseif(rest MATCHES "${option}" OR old MATCHES "-lto")
    if(NOT whole AND (rest MATCHES "${option}" OR NOT old MATCHES "-real"))
      set(flags "")
    endif()
    list(APPEND flags ${intermediate})
    list(REMOVE_DUPLICATES flags)
    list(FILTER rest EXCLUDE REGEX "${option}")
  endif()
  set(${out} "${flags}" PARENT_SCOPE)
  set(${out}_rest "${rest}" PARENT_SCOPE)
endfunction()

# Sets <out> to the escaped words that --force gives a call of <shape> under <run>.
function(_gencode_forced_words out shape run)
  _gencode_get(${shape} compiler kind whole words)
  _gencode_sort_flags(flags "${shape_words}" 0)
  _gencode_is_narrowed(narrowed "${flags}")
  set(${out} "${shape_words}" PARENT_SCOPE)
  if(shape_kind STREQUAL "other" OR (narrowed AND NOT shape_kind MATCHES "link"))
    return()
  endif()
  _gencode_plan_run(plan ${run} ${shape_compiler})
  _gencode_return_on_error()
  _gencode_get(${plan} images extra_flags)
  _gencode_get(${shape_compiler} archs)
  _gencode_images_of_flags(old "${flags}")
  if(shape_kind MATCHES "ptx|cubin|preprocess")
    _gencode_single_image(plan_images ${shape_kind} "${old}" ${plan} ${run})
    _gencode_return_on_error()
  elseif(shape_kind MATCHES "link")
    # The link keeps the archs of sources that were left alone.
    foreach(image IN LISTS old)
      if(image MATCHES "^([0-9]+[af])-real" AND CMAKE_MATCH_1 IN_LIST compiler_archs)
        list(APPEND plan_images ${image})
      endif()
    endforeach()
    _gencode_sort_images(plan_images)
    _gencode_fold_images(plan_images)
  endif()
  _gencode_nvcc_flags(new "${plan_images}")
  if(shape_kind MATCHES "compile|dry-run")
    _gencode_lto_flags(new "${new}" "${flags_rest}" "${old}" ${shape_whole})
    set(flags_rest "${new_rest}")
  endif()
  list(APPEND new ${plan_extra_flags} ${flags_rest})
  set(${out} "${new}" PARENT_SCOPE)
endfunction()

# Sets <out> to the images that a call of <shape> builds with the escaped <words> about archs.
function(_gencode_shape_images out shape words)
  _gencode_get(${shape} compiler kind)
  _gencode_sort_flags(flags "${words}" 0)
  _gencode_images_built(images "${flags}" "" ${shape_compiler})
  if(images STREQUAL "")
    _gencode_default_images(images ${shape_compiler})
  endif()
  if(shape_kind STREQUAL "ptx")
    string(REPLACE "real" "virtual" images "${images}")
    _gencode_sort_images(images)
    list(GET images -1 images)
  elseif(shape_kind STREQUAL "cubin")
    list(FILTER images INCLUDE REGEX "real")
  endif()
  set(${out} "${images}" PARENT_SCOPE)
endfunction()
