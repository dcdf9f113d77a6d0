_gencode_include(output/formats torch)

# As torch, without the suffixes that Torch refuses.
function(_gencode_format_torch_accepted out plan)
  _gencode_get(${plan} images)
  string(REPLACE "f-" "-" images "${plan_images}")
  string(REPLACE "101a" "101" images "${images}")
  _gencode_sort_images(images)
  _gencode_torch_list(text "${images}")
  _gencode_torch_refusals(warnings "${text}")
  set(${out} "${text}" PARENT_SCOPE)
  set(${out}_warnings "${warnings}" PARENT_SCOPE)
  set(${out}_images "${images}" PARENT_SCOPE)
endfunction()
