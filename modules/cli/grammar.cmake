# The commands and their options. tools/generate.cmake writes the shell completions from these too.

# Sets <out> to the names of the commands.
function(_gencode_cli_commands out)
  set(${out} "flags;explain;check;doctor;run;presets;devices;detect" PARENT_SCOPE)
endfunction()

# Sets <out>_switches and <out>_valued to the options of <command>, and <out>_least and <out>_most
# to how many operands it takes. Sets <out>_planning to those options that only bear on a plan.
# Options that start with x- are private: the Python package uses them.
function(_gencode_cli_grammar out command)
  set(plan_switches "minimal;strict;compress;ptx-only;as-listed")
  set(plan_valued "cuda;compiler;suffix;ptx;supports;requires;except")
  set(planning ${plan_switches} ${plan_valued})
  set(switches json)
  set(valued "")
  set(least 1)
  set(most 1000000)
  if(command MATCHES "^(flags|explain)$")
    set(switches allow-empty ${plan_switches})
    set(valued format default fallback x-supports x-serves ${plan_valued})
    set(least 0)
  elseif(command STREQUAL "check")
    set(
      switches "json;allow-partial;allow-dispatch;exact;sizes;quick;x-just-built;${plan_switches}"
    )
    set(valued for driver kernels ${plan_valued})
  elseif(command STREQUAL "doctor")
    set(switches json quick verbose)
    set(valued for driver compiler)
    set(least 0)
  elseif(command STREQUAL "run")
    set(switches "force;force-all;allow-partial;minimal;strict;compress")
    set(valued for compiler suffix ptx)
  elseif(command STREQUAL "presets")
    set(switches cross)
    set(valued inherits define)
  elseif(command STREQUAL "devices")
    set(least 0)
  elseif(command STREQUAL "detect")
    set(least 0)
    set(most 0)
  endif()
  list(APPEND valued catalog)
  foreach(name IN ITEMS switches valued least most planning)
    set(${out}_${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()
