# The target Gencode::jit.

# A static library hands its private links on to its users, who need not have Gencode. Headers give
# them nothing to link, so this takes those out.
function(_gencode_keep_jit_private)
  _gencode_all_targets(targets "${CMAKE_SOURCE_DIR}")
  foreach(target IN LISTS targets)
    _gencode_property(links TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    if(links MATCHES "LINK_ONLY:Gencode::jit>")
      list(REMOVE_ITEM links "$<LINK_ONLY:Gencode::jit>")
      set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES "${links}")
    endif()
  endforeach()
endfunction()

# Adds it, unless this is a script or it is there.
function(_gencode_add_jit_target)
  get_cmake_property(role CMAKE_ROLE)
  if(role STREQUAL "PROJECT" AND NOT TARGET Gencode::jit)
    _gencode_root(root)
    add_library(Gencode::jit INTERFACE IMPORTED GLOBAL)
    set_target_properties(
      Gencode::jit
      PROPERTIES
        INTERFACE_INCLUDE_DIRECTORIES "${root}/include"
        INTERFACE_COMPILE_FEATURES "cxx_std_17;cuda_std_17"
    )
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _gencode_keep_jit_private)
  endif()
endfunction()
