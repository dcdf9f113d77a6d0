# Sets <out> to a warning for each entry of the list <text> that Torch refuses.
function(_gencode_torch_refusals out text)
  set(warnings "")
  if(text MATCHES "[0-9]+\\.[0-9]f")
    list(APPEND warnings "Torch refuses ${CMAKE_MATCH_0}, as any f. Add --suffix none.")
  endif()
  # These are what torch.utils.cpp_extension takes, each with an a where it has one.
  set(taken "3.[57]|5.[023]|6.[012]|7.[025]|8.[0679]|9.0|10.[013]|11.0|12.[01]")
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" others "${text}")
  list(FILTER others EXCLUDE REGEX "^(${taken})$")
  list(REMOVE_DUPLICATES others)
  foreach(other IN LISTS others)
    set(start "Torch refuses ${other} in each release that Gencode knows. Take it out of the")
    list(APPEND warnings "${start} request. For a range, add no-${other}.")
  endforeach()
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
