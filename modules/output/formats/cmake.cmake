# 90a-real;120-virtual, for CMAKE_CUDA_ARCHITECTURES and CUDAARCHS.
function(_gencode_format_cmake out plan)
  _gencode_get(${plan} images)
  set(${out} "${plan_images}" PARENT_SCOPE)
endfunction()
