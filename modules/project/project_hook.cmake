# CMake includes this as CMAKE_PROJECT_INCLUDE at the end of project(), if a selection was made just
# before that or is injected. See before_cuda.cmake.

_gencode_project_started()
foreach(_gencode_file IN LISTS _GENCODE_USER_INCLUDE)
  include("${_gencode_file}")
endforeach()
