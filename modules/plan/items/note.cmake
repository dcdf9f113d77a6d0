# A remark of the parser's, which asks for no image.
function(_gencode_plan_note out item compiler options)
  _gencode_unpack_item(item)
  set(${out} "" PARENT_SCOPE)
  set(${out}_notes "${item_value}" PARENT_SCOPE)
endfunction()
