# What a run hands from its start to the scripts that the watcher starts: a value with these fields.
#   request, items     as it was typed (escaped), and parsed with native replaced
#   suffix, ptx, switches   how to plan it
#   force              "", ON or ALL
#   unwatched          why nvcc cannot be watched, or ""
_gencode_declare(run request items suffix ptx switches force unwatched)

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

# Sets <out> to the plan of <run> for <compiler>.
function(_gencode_plan_run out run compiler)
  _gencode_get(${run} items suffix ptx switches)
  _gencode_new_options(options --for "${run_suffix}" "${run_ptx}" ${run_switches})
  _gencode_plan(plan "${run_items}" ${compiler} ${options})
  _gencode_return_on_error()
  set(${out} ${plan} PARENT_SCOPE)
endfunction()
