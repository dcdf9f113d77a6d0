# Sets <out> to a warning for each entry of the list <text> that Torch refuses.
function(_gencode_torch_refusals out text)
  set(warnings "")
  if(text MATCHES "[0-9]+\\.[0-9]f")
    list(APPEND warnings "Torch refuses ${CMAKE_MATCH_0}, as any f. Add --suffix none.")
  endif()
  if(";${text}" MATCHES ";8\\.8")
    list(APPEND warnings "Torch refuses 8.8. Take it out of the request. For a range, add no-8.8.")
  endif()
  if(";${text}" MATCHES ";(10\\.1a?)")
    set(start "Torch refuses ${CMAKE_MATCH_1} from 2.10 on. Build for Thor with CUDA 13, where it")
    list(
      APPEND warnings "${start} is 11.0, or take it out of the request. For a range, add no-thor."
    )
  endif()
  set(${out} "${warnings}" PARENT_SCOPE)
endfunction()

# 9.0a;12.0+PTX, for TORCH_CUDA_ARCH_LIST. With SUFFIX none it has no suffix, even one that was
# typed.
function(_gencode_format_torch out plan)
  _gencode_get(${plan} images options)
  _gencode_get(${plan_options} suffix)
  if(options_suffix STREQUAL "none")
    _gencode_plain_images(plan_images "${plan_images}")
  endif()
  _gencode_torch_list(text "${plan_images}")
  _gencode_torch_refusals(warnings "${text}")
  set(${out} "${text}" PARENT_SCOPE)
  set(${out}_images "${plan_images}" PARENT_SCOPE)
  set(${out}_warnings "${warnings}" PARENT_SCOPE)
endfunction()
