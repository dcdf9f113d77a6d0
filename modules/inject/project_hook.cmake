# CMake includes this as CMAKE_PROJECT_INCLUDE at the end of each project() of an injected build, in
# place of project/project_hook.cmake.

if(_gencode_lent_hook)
  set(_GENCODE_USER_INCLUDE_BEFORE "$CACHE{CMAKE_PROJECT_INCLUDE_BEFORE}" CACHE INTERNAL "")
  set(
    CMAKE_PROJECT_INCLUDE_BEFORE "${_gencode_lent_hook}" CACHE FILEPATH "Set by gencode run" FORCE
  )
  unset(_gencode_lent_hook)
endif()
_gencode_project_started()
_gencode_inject_project()
foreach(_gencode_file IN LISTS _GENCODE_USER_INCLUDE)
  include("${_gencode_file}")
endforeach()
