# Separable compilation. nvlink drops, with only a warning, the kernels of an object that has no
# code for an arch being linked, so a device link must have every arch of what goes into it.

# Sets <out> to a generator expression for whether <target> is built with device LTO; 0 for never.
function(_gencode_lto_condition out target compiler)
  _gencode_get(${compiler} drives_toolkit)
  set(${out} 0 PARENT_SCOPE)
  get_target_property(separable ${target} CUDA_SEPARABLE_COMPILATION)
  if(NOT separable OR NOT compiler_drives_toolkit OR CMAKE_VERSION VERSION_LESS 3.25)
    return()
  endif()
  get_target_property(always ${target} INTERPROCEDURAL_OPTIMIZATION)
  set(configs "${CMAKE_CONFIGURATION_TYPES}")
  if(configs STREQUAL "")
    set(configs "${CMAKE_BUILD_TYPE}")
  endif()
  if(configs STREQUAL "" AND always)
    set(${out} 1 PARENT_SCOPE)
  endif()
  set(with "")
  foreach(config IN LISTS configs)
    string(TOUPPER "${config}" upper)
    get_target_property(here ${target} INTERPROCEDURAL_OPTIMIZATION_${upper})
    if(here OR (here MATCHES "NOTFOUND" AND always))
      list(APPEND with ${config})
      list(JOIN with "," names)
      set(${out} "$<CONFIG:${names}>" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Sets `error` if <target> has code that needs a suffix which device LTO would drop.
function(_gencode_check_lto target lto compiler)
  _gencode_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  if(lto STREQUAL "0" AND NOT options MATCHES "-dlto|--dlink-time-opt")
    return()
  endif()
  _gencode_get(${compiler} toolkit)
  _gencode_groups_of(groups ${target})
  set(suffixed "")
  foreach(group IN LISTS groups_own groups)
    _gencode_get(${group} plan)
    _gencode_get(${group_plan} images needs_suffix)
    if(plan_needs_suffix)
      list(APPEND suffixed ${plan_images})
    endif()
  endforeach()
  if(suffixed MATCHES "([0-9]+f)-" AND compiler_toolkit VERSION_LESS_EQUAL 13.2)
    set(remedy "Request the GPUs by name with SUFFIX a on CUDA 13.2 or later")
  elseif(suffixed MATCHES "([0-9]+a)-" AND compiler_toolkit VERSION_LESS 13.2)
    set(remedy "Use CUDA 13.2 or later")
  else()
    return()
  endif()
  _gencode_fail(
    "Target ${target} needs sm_${CMAKE_MATCH_1}, and the device LTO of CUDA ${compiler_toolkit} "
    "drops that suffix, so its instructions would not assemble.\n  ${remedy}, or "
    "turn INTERPROCEDURAL_OPTIMIZATION off for this target."
  )
  _gencode_return_on_error()
endfunction()

# Adds <flags> to the device link in the <scope> (PRIVATE or INTERFACE) of <target>, where the
# generator expression <condition> holds.
function(_gencode_add_link_flags target scope flags condition)
  foreach(flag IN LISTS flags)
    string(REPLACE ",code" "$<COMMA>code" flag "$<DEVICE_LINK:${flag}>")
    if(NOT condition STREQUAL "1")
      set(flag "$<${condition}:${flag}>")
    endif()
    target_link_options(${target} ${scope} "${flag}")
  endforeach()
endfunction()

# Under the old policy CMP0105, CMake ignores the flags of a device link. That can be seen only at
# generate time, so the refusal in the <scope> of <target> is an expression that CMake cannot
# evaluate.
function(_gencode_require_link_flags target scope)
  set(
    refusal "Gencode needs policy CMP0105 NEW (CMake 3.18) to device-link the kernels of ${target}"
  )
  target_link_options(${target} ${scope} "$<$<NOT:$<TARGET_POLICY:CMP0105>>:$<${refusal}>>")
endfunction()

# Sets <out> to whether CMake gives <target> a device link of its own.
function(_gencode_has_device_link out target)
  get_target_property(type ${target} TYPE)
  get_target_property(links ${target} CUDA_RESOLVE_DEVICE_SYMBOLS)
  if(links MATCHES "NOTFOUND" AND NOT type MATCHES "STATIC|OBJECT")
    _gencode_linked_targets(libraries ${target})
    foreach(library IN LISTS target libraries)
      get_target_property(separable ${library} CUDA_SEPARABLE_COMPILATION)
      get_target_property(type ${library} TYPE)
      if(separable AND (library STREQUAL target OR type MATCHES "STATIC|OBJECT"))
        set(links TRUE)
      endif()
    endforeach()
  endif()
  set(${out} "${links}" PARENT_SCOPE)
endfunction()

# Sets `error` where CMake's device LTO link of <target> would ask nvcc for sm_N beside sm_Nf, as it
# does for the PTX N-virtual.
function(_gencode_check_lto_link target plan)
  get_target_property(value ${target} CUDA_ARCHITECTURES)
  string(REGEX MATCHALL "[0-9]+f" families "${value}")
  foreach(family IN LISTS families)
    string(REPLACE "f" "" number ${family})
    _gencode_get(${plan} compiler)
    _gencode_lto_condition(lto ${target} ${plan_compiler})
    _gencode_has_device_link(links ${target})
    if(links AND NOT lto STREQUAL "0" AND ${number}-virtual IN_LIST value)
      _gencode_fail(
        "Target ${target} has ${family}-real and ${number}-virtual. For device LTO, CMake would "
        "link sm_${number} beside sm_${family}, which nvcc refuses.\n  Leave out that PTX, use the "
        "suffix a or none, or turn INTERPROCEDURAL_OPTIMIZATION off for this target."
      )
      _gencode_return_on_error()
    endif()
  endforeach()
endfunction()

# Gives the device link of <target>, whose CUDA_ARCHITECTURES is off, the archs <images>.
function(_gencode_complete_own_link target images lto compiler)
  _gencode_get(${compiler} id drives_toolkit)
  get_target_property(separable ${target} CUDA_SEPARABLE_COMPILATION)
  _gencode_has_device_link(links ${target})
  if(compiler_drives_toolkit)
    _gencode_nvcc_flags(flags "${images}")
    if(NOT lto STREQUAL "0")
      list(APPEND flags "$<${lto}:-dlto>")
    endif()
    _gencode_add_link_flags(${target} PRIVATE "${flags}" 1)
    if(links)
      _gencode_require_link_flags(${target} PRIVATE)
    endif()
  elseif(separable OR links)
    _gencode_fail(
      "Target ${target} has gencode_sources groups and separable compilation, which CMake cannot "
      "combine under ${compiler_id}.\n  Use nvcc, or give the group its own target."
    )
    _gencode_return_on_error()
  endif()
endfunction()

# Has the device links of the users of <target> take in its <images>, of which <grouped> are its
# groups'. In this build they have those of <plan>; once it is installed, they may have any.
function(_gencode_offer_link_archs target images grouped plan)
  _gencode_get(${plan} images compiler)
  _gencode_get(${plan_compiler} drives_toolkit)
  get_target_property(separable ${target} CUDA_SEPARABLE_COMPILATION)
  get_target_property(type ${target} TYPE)
  _gencode_has_device_link(links ${target})
  if(NOT separable OR links OR NOT type MATCHES "STATIC|OBJECT" OR NOT compiler_drives_toolkit)
    return()
  endif()
  # A link for sm_N takes objects for sm_Nf and the reverse, and nvcc refuses to do both.
  foreach(name IN ITEMS images grouped plan_images)
    string(REPLACE "f-" "-" ${name} "${${name}}")
  endforeach()
  list(FILTER images INCLUDE REGEX "real")
  set(required FALSE)
  foreach(image IN LISTS images)
    string(REGEX REPLACE "-real" "f" family ${image})
    set(users "$<FILTER:$<TARGET_PROPERTY:CUDA_ARCHITECTURES>,INCLUDE,^${family}>")
    set(condition "$<NOT:$<BOOL:${users}>>")
    if(NOT image IN_LIST plan_images)
      set(required TRUE)
    elseif(NOT image IN_LIST grouped OR NOT image MATCHES "a-")
      set(condition "$<AND:$<BOOL:$<INSTALL_INTERFACE:1>>,${condition}>")
    endif()
    _gencode_nvcc_flags(flag ${image})
    _gencode_add_link_flags(${target} INTERFACE "${flag}" "${condition}")
  endforeach()
  if(required)
    _gencode_require_link_flags(${target} INTERFACE)
  endif()
endfunction()
