# The commands, and the options of those that CMake does. src/cli/options.cpp has the others.

# Sets <out> to the names of the commands.
function(_gencode_cli_commands out)
  set(${out} "flags;explain;check;doctor;run;presets;devices;detect" PARENT_SCOPE)
endfunction()

# Sets <out>_switches and <out>_valued to the options of <command>, and <out>_least to how many
# operands it needs.
# What starts with x- is private: the Python package and the program use it.
function(_gencode_cli_grammar out command)
  set(plan_switches "minimal;strict;compress;ptx-only;as-listed")
  set(plan_valued "cuda;compiler;suffix;ptx;supports;requires;except")
  set(switches json)
  set(valued "")
  set(least 1)
  if(command MATCHES "^(flags|explain)$")
    set(switches allow-empty ${plan_switches})
    set(valued format default fallback x-supports x-serves ${plan_valued})
    set(least 0)
  elseif(command MATCHES "^x-")
    set(switches exact quick ${plan_switches})
    set(valued for ${plan_valued})
    set(least 0)
  elseif(command STREQUAL "run")
    set(switches "force;force-all;allow-partial;allow-empty;minimal;strict;compress")
    set(valued for compiler suffix ptx)
  elseif(command STREQUAL "presets")
    set(switches cross)
    set(valued inherits define)
  elseif(command STREQUAL "devices")
    set(least 0)
  endif()
  list(APPEND valued catalog)
  foreach(name IN ITEMS switches valued least)
    set(${out}_${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()
