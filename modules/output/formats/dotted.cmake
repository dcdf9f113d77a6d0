# 8.0;9.0
function(_gencode_format_dotted out plan)
  _gencode_spell(numbers numbers ${plan})
  list(TRANSFORM numbers REPLACE "(.+)(.)" "\\1.\\2")
  set(${out} "${numbers}" PARENT_SCOPE)
  set(${out}_images "${numbers_images}" PARENT_SCOPE)
endfunction()
