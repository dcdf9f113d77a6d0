# 80, for a build that takes one arch and ships its PTX: the lowest.
function(_gencode_format_number out plan)
  _gencode_get(${plan} images)
  string(REGEX MATCH "^[0-9]+" number "${plan_images}")
  set(${out} ${number} PARENT_SCOPE)
  set(${out}_images ${number}-real ${number}-virtual PARENT_SCOPE)
endfunction()
