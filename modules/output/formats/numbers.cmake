# 80;90, of which a project builds SASS.
function(_gencode_format_numbers out plan)
  _gencode_get(${plan} images)
  _gencode_numbers(numbers "${plan_images}")
  set(${out} "${numbers}" PARENT_SCOPE)
  list(TRANSFORM numbers APPEND -real)
  set(${out}_images "${numbers}" PARENT_SCOPE)
endfunction()
