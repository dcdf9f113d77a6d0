# 8.0;9.0, for FindCUDA's cuda_select_nvcc_arch_flags. It refuses two-digit majors, so 9.0 stands in
# for those: a project's macros for it hold on later GPUs too.
function(_gencode_format_select_compute_arch out plan)
  _gencode_spell(entries dotted ${plan})
  list(TRANSFORM entries REPLACE "^[0-9][0-9]\\.." "9.0")
  list(REMOVE_DUPLICATES entries)
  set(${out} "${entries}" PARENT_SCOPE)
endfunction()
