# As torch, without the suffixes that Torch refuses.
function(_gencode_format_torch_accepted out plan)
  _gencode_get(${plan} images)
  string(REGEX REPLACE "([0-9]+)f-|(101)a-" "\\1\\2-" images "${plan_images}")
  _gencode_sort_images(images)
  _gencode_torch_list(text "${images}")
  set(${out} "${text}" PARENT_SCOPE)
  set(${out}_images "${images}" PARENT_SCOPE)
endfunction()
