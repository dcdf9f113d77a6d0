# Other tools' ways to name GPUs. A dialect is the function _gencode_dialect_<name>(<out> <text>) in
# dialects/<name>.cmake. It gets the escaped request, with a line end for each ;. It sets <out>_rest
# to that text in our own words, and may set <out> to items that it has taken out of it.

# Lists the dialect <name> for requests whose lower-case text matches <pattern>.
function(_gencode_dialect name pattern)
  set_property(GLOBAL APPEND PROPERTY _gencode_dialects ${name})
  set_property(GLOBAL PROPERTY _gencode_dialect_${name} "${pattern}")
endfunction()

_gencode_dialect(lspci "nvidia corp|[0-9][a-z]* %1|[0-9a-f]:[0-9a-f][0-9a-f]\\.[0-7] ")
_gencode_dialect(slurm "gpu:|gpus?[-a-z]*[= ][a-z0-9_.-]+:[0-9]")
_gencode_dialect(kubernetes "\\.(com|io|aws)/")
_gencode_dialect(
  kokkos "(kepler|maxwell|pascal|volta|turing|ampere|ada|hopper|blackwell|rubin)[0-9]|kokkos"
)
_gencode_dialect(
  assignment "(arch[a-z_]*|capabilit[a-z]*|gencode[a-z_]*|_cap)(:[a-z]+)?[\"'%2]* ?[?:+]?[= :]"
)
_gencode_dialect(python "^[ \n]*(%1|[({])")
_gencode_dialect(smi_list "(gpu|device) +[0-9]+:|product name")
_gencode_dialect(smi_csv "^[ \n]*(name|compute_cap)|,")
_gencode_dialect(rules_cuda "compute_[0-9af]+:")
_gencode_dialect(nvhpc "-gpu=|-ta=|(^|[ ,\n])cc[0-9]")
_gencode_dialect(nvcc "arch[= \n]|-gpu-architecture")

# Runs the dialects, in the order above, as if they were one.
function(_gencode_translate out text)
  _gencode_global(names dialects)
  set(items "")
  string(TOLOWER "${text}" lower)
  foreach(name IN LISTS names)
    _gencode_global(pattern dialect_${name})
    if(lower MATCHES "${pattern}")
      _gencode_include(request/dialects ${name})
      set(more "")
      cmake_language(CALL _gencode_dialect_${name} more "${text}")
      _gencode_return_on_error()
      list(APPEND items ${more})
      set(text "${more_rest}")
      string(TOLOWER "${text}" lower)
    endif()
  endforeach()
  set(${out} "${items}" PARENT_SCOPE)
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
