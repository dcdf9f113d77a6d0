# What a run hands from its start to the scripts that the watcher starts: a value with these fields.
#   items           the request, with native replaced
#   gpus            the GPUs that it names
#   suffix, switches   how to plan it
#   force, allow    --force and --allow-partial
#   blind           why nvcc cannot be watched, or ""
_gencode_declare(run items gpus suffix switches force allow blind)

# Writes <run> into <folder>.
function(_gencode_save_run run folder)
  _gencode_global(fields fields_run)
  _gencode_get(${run} ${fields})
  foreach(field IN LISTS fields)
    file(WRITE "${folder}/run.${field}" "${run_${field}}")
  endforeach()
endfunction()

# Sets <out> to the run in <folder>.
function(_gencode_load_run out folder)
  _gencode_global(fields fields_run)
  foreach(field IN LISTS fields)
    file(READ "${folder}/run.${field}" run_${field})
  endforeach()
  _gencode_new(run ${fields})
  set(${out} ${run} PARENT_SCOPE)
endfunction()

# Sets <out> to the plan of <run> for <compiler>, with any switches that follow turned on.
function(_gencode_plan_run out run compiler)
  _gencode_get(${run} items suffix switches)
  _gencode_new_options(options --for "${run_suffix}" ${run_switches} ${ARGN})
  _gencode_plan(plan "${run_items}" ${compiler} ${options})
  _gencode_return_on_error()
  set(${out} ${plan} PARENT_SCOPE)
endfunction()
