# ON or OFF, for a project's switch that embeds PTX.
function(_gencode_format_has_ptx out plan)
  _gencode_get(${plan} images)
  set(${out} OFF PARENT_SCOPE)
  if(plan_images MATCHES "virtual")
    set(${out} ON PARENT_SCOPE)
  endif()
endfunction()
