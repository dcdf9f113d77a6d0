# GPU 0: Tesla T4 (UUID: GPU-...), as nvidia-smi -L and many programs list their GPUs.
function(_gencode_dialect_smi_list out text)
  string(REGEX REPLACE "\n ?MIG [^\n]*Device +[0-9]+:[^\n]*" "" text "\n${text}")
  string(REGEX REPLACE " ?\\(UUID: [^)\n]*\\)?" "" text "${text}")
  string(REGEX REPLACE ", compute capability [^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n ?((GPU|Device|gpu|device) +[0-9]+|Product Name ?):" "\n" text "${text}")
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
