# A generation: plain SASS for each member that has a product.

# Sets <out> to the numbers of the generation <item>.
function(_gencode_generation_members out item)
  _gencode_unpack_item(item)
  string(REGEX MATCH "^([a-z]+)\\+?(.*)" name "${item_value}")
  set(name ${CMAKE_MATCH_1})
  _gencode_numbers_where(numbers ${name} "${CMAKE_MATCH_2}" no-product)
  if(numbers STREQUAL "")
    set(error "\"${item_label}\" names no GPU: ${name} has no Tegra part.\n  Leave out +tegra.")
  endif()
  set(${out} "${numbers}" PARENT_SCOPE)
  _gencode_return_on_error()
endfunction()

# Plans a generation.
function(_gencode_plan_generation out item compiler options)
  _gencode_generation_members(members "${item}")
  _gencode_return_on_error()
  _gencode_plan_members(rows "${item}" "${members}" ${compiler} ${options})
  _gencode_return_on_error()
  set(${out} "${rows}" PARENT_SCOPE)
  set(${out}_shares_ptx TRUE PARENT_SCOPE)
endfunction()
