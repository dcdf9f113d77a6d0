# -gpu=cc80,cc90, for nvc++ and nvfortran.
function(_gencode_format_nvhpc out plan)
  _gencode_spell(numbers numbers ${plan})
  list(JOIN numbers ",cc" text)
  set(${out} "-gpu=cc${text}" PARENT_SCOPE)
  set(${out}_images "${numbers_images}" PARENT_SCOPE)
endfunction()
