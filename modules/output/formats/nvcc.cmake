# -gencode=arch=compute_90a,code=sm_90a ...
function(_gencode_format_nvcc out plan)
  _gencode_get(${plan} images)
  _gencode_nvcc_flags(flags "${plan_images}")
  list(JOIN flags " " flags)
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()
