# A generation: plain SASS for each member that has a product.
function(_gencode_plan_generation out item compiler options)
  _gencode_generation_members(members "${item}")
  _gencode_return_on_error()
  _gencode_plan_members(rows "${item}" "${members}" ${compiler} ${options})
  _gencode_return_on_error()
  set(${out} "${rows}" PARENT_SCOPE)
  set(${out}_shares_ptx TRUE PARENT_SCOPE)
endfunction()
