# --cuda-gpu-arch=sm_90a ...
function(_gencode_format_clang out plan)
  _gencode_get(${plan} images)
  _gencode_clang_flags(flags "${plan_images}")
  list(JOIN flags " " flags)
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()
