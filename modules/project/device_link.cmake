# Separable compilation. nvlink drops, with only a warning, the kernels of an object that has no
# code for an arch being linked, so a device link must have every arch of what goes into it.
include_guard(GLOBAL)

# Sets <out> to a generator expression for whether <target> is built with device LTO; 0 for never.
function(_gencode_lto_condition out target)
  set(${out} 0 PARENT_SCOPE)
  get_target_property(separable ${target} CUDA_SEPARABLE_COMPILATION)
  if(NOT separable OR NOT cc_id STREQUAL "nvcc" OR CMAKE_VERSION VERSION_LESS 3.25)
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
function(_gencode_check_lto target lto)
  get_property(suffixed TARGET ${target} PROPERTY _GENCODE_SUFFIXED)
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  if(lto STREQUAL "0" AND NOT options MATCHES "-dlto|--dlink-time-opt")
    return()
  elseif("${suffixed}" MATCHES "([0-9]+f)-" AND cc_toolkit VERSION_LESS_EQUAL 13.2)
    set(remedy "Request the GPUs by name with SUFFIX a on CUDA 13.2 or later")
  elseif("${suffixed}" MATCHES "([0-9]+a)-" AND cc_toolkit VERSION_LESS 13.2)
    set(remedy "Use CUDA 13.2 or later")
  else()
    return()
  endif()
  set(error "Target ${target} needs sm_${CMAKE_MATCH_1}, and the device LTO of CUDA ${cc_toolkit} ")
  string(
    APPEND error
    "drops that suffix, so its instructions would not assemble.\n  ${remedy}, or "
  )
  set(error "${error}turn INTERPROCEDURAL_OPTIMIZATION off for this target." PARENT_SCOPE)
endfunction()

# Adds <flags> to the device link in the <scope> (PRIVATE or INTERFACE) of <target>. Under the old
# policy CMP0105 CMake would ignore them. That can be seen only at generate time, so where the link
# is <certain> to need them, the refusal is an expression that CMake cannot evaluate.
function(_gencode_add_link_flags target scope flags certain)
  foreach(flag IN LISTS flags)
    string(REPLACE ",code" "$<COMMA>code" flag "${flag}")
    target_link_options(${target} ${scope} "$<DEVICE_LINK:${flag}>")
  endforeach()
  if(certain AND NOT flags STREQUAL "")
    set(
      refusal
      "Gencode needs policy CMP0105 NEW (CMake 3.18) to device-link the kernels of ${target}"
    )
    target_link_options(${target} ${scope} "$<$<NOT:$<TARGET_POLICY:CMP0105>>:$<${refusal}>>")
  endif()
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

# Sees to it that the device link of <target>, or of its users, has the archs <images>. <moved> says
# that the target's CUDA_ARCHITECTURES is off; plan_images are the archs of its users.
function(_gencode_complete_device_link target images moved lto)
  get_target_property(separable ${target} CUDA_SEPARABLE_COMPILATION)
  get_target_property(type ${target} TYPE)
  _gencode_has_device_link(links ${target})
  if(moved AND cc_id STREQUAL "clang")
    if(separable OR links)
      set(
        error
        "Target ${target} has gencode_sources groups and separable compilation, which CMake "
      )
      string(
        APPEND error
        "cannot combine under clang.\n  Use nvcc, or give the group its own target."
      )
      _gencode_return_on_error()
    endif()
  elseif(moved)
    _gencode_flags(flags nvcc "${images}")
    if(NOT lto STREQUAL "0")
      list(APPEND flags "$<${lto}:-dlto>")
    endif()
    _gencode_add_link_flags(${target} PRIVATE "${flags}" "${links}")
  endif()
  if(separable AND NOT links AND type MATCHES "STATIC|OBJECT" AND cc_id STREQUAL "nvcc")
    # A link for sm_N takes objects for sm_Nf and the reverse, and nvcc refuses to do both.
    string(REPLACE "f-" "-" extra "${images}")
    string(REPLACE "f-" "-" present "${plan_images}")
    list(FILTER extra INCLUDE REGEX "real")
    list(REMOVE_ITEM extra ${present})
    _gencode_flags(flags nvcc "${extra}")
    _gencode_add_link_flags(${target} INTERFACE "${flags}" TRUE)
  endif()
endfunction()
