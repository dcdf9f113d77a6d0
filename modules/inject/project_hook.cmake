# CMake includes this as CMAKE_PROJECT_INCLUDE at the end of each project() of an injected build, in
# place of project/project_hook.cmake.

_gencode_project_started()
_gencode_inject_project()
foreach(_gencode_file IN LISTS _GENCODE_USER_INCLUDE)
  include("${_gencode_file}")
endforeach()
