# Other tools' ways to name GPUs. A dialect is the function _gencode_dialect_<name>(<out> <text>) in
# dialects/<name>.cmake. It gets the escaped request, with a line end for each ;. It sets <out>_rest
# to that text in our own words, and may set <out> to items that it has taken out of it.

# Runs the dialect <name> on the caller's `text`, if that matches <pattern> in lower case, and adds
# to its `items`.
function(_gencode_try_dialect name pattern)
  string(TOLOWER "${text}" lower)
  if(error STREQUAL "" AND lower MATCHES "${pattern}")
    _gencode_include(request/dialects ${name})
    set(more "")
    cmake_language(CALL _gencode_dialect_${name} more "${text}")
    _gencode_return_on_error()
    list(APPEND items ${more})
    set(items "${items}" PARENT_SCOPE)
    set(text "${more_rest}" PARENT_SCOPE)
  endif()
endfunction()

# Runs the dialects in turn, as if they were one.
function(_gencode_translate out text)
  set(items "")
  _gencode_name_escapes()
  set(generations "kepler|maxwell|pascal|volta|turing|ampere|ada|hopper|blackwell|rubin")
  set(variables "arch[a-z_]*|capabilit[a-z]*|gencode[a-z_]*|_cap")
  _gencode_try_dialect(
    lspci "nvidia corp|[0-9][a-z]* ${escaped_open}|[0-9a-f]:[0-9a-f][0-9a-f]\\.[0-7] "
  )
  _gencode_try_dialect(slurm "(gpu|shard|mps):|gpus?[-a-z]*[= ][a-z0-9_.-]+:[0-9]|--constraint")
  _gencode_try_dialect(kubernetes "\\.(com|io|aws)/|accelerator ?[=:]")
  _gencode_try_dialect(kokkos "(${generations})[0-9]|kokkos")
  _gencode_try_dialect(assignment "(${variables})(:[a-z]+)?([\"']|${escaped_close})* ?[?:+]?[= :]")
  _gencode_try_dialect(python "^[ \n]*(${escaped_open}|[({])")
  _gencode_try_dialect(smi_list "(gpu|device) +[0-9]+:|product name")
  _gencode_try_dialect(smi_csv "^[ \n]*(name|compute_cap)|,")
  _gencode_try_dialect(rules_cuda "compute_[0-9af]+:")
  _gencode_try_dialect(nvhpc "-gpu=|-ta=|(^|[ ,\n])cc[0-9]")
  _gencode_try_dialect(nvcc "arch[= \n]|-gpu-architecture")
  _gencode_return_on_error()
  set(${out} "${items}" PARENT_SCOPE)
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
