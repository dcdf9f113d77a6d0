# compute_80:sm_80,compute_80;compute_90:sm_90, of Bazel's rules_cuda. What stands before the colon
# only says from which PTX the images are built.
function(_gencode_dialect_rules_cuda out text)
  string(REGEX REPLACE "compute_[0-9af]+:" "" text "${text}")
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
