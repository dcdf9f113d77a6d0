# all and all-major: what nvcc builds for those words.

# Sets <out> to the numbers that the <word> stands for with <compiler>.
function(_gencode_all_members out word compiler)
  _gencode_get(${compiler} archs)
  _gencode_numbers(numbers "${compiler_archs}")
  if(word STREQUAL "all-major")
    set(major -1)
    foreach(number IN LISTS numbers)
      if(number LESS_EQUAL "${major}9")
        list(REMOVE_ITEM numbers ${number})
      endif()
      math(EXPR major "${number} / 10")
    endforeach()
  endif()
  set(${out} "${numbers}" PARENT_SCOPE)
endfunction()

# Plans all or all-major.
function(_gencode_plan_all out item compiler options)
  _gencode_unpack_item(item)
  _gencode_all_members(members ${item_value} ${compiler})
  _gencode_mark_items(item p)
  _gencode_plan_members(rows "${item}" "${members}" ${compiler} ${options})
  _gencode_return_on_error()
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()
