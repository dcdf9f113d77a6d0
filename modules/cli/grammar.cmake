# The commands and their options. tools/generate.cmake writes the shell completions from these too.

# Sets <out> to the names of the commands.
function(_gencode_cli_commands out)
  set(${out} "flags;explain;check;run;presets;devices;detect" PARENT_SCOPE)
endfunction()

# Sets <out>_switches and <out>_valued to the options of <command>, and <out>_least and <out>_most
# to how many operands it takes.
function(_gencode_cli_grammar out command)
  set(plan_switches "minimal;strict;compress")
  set(plan_valued "cuda;compiler;suffix")
  if(command MATCHES "^(flags|explain|check)$")
    list(APPEND plan_switches ptx-only as-listed)
    list(APPEND plan_valued supports requires except)
  endif()
  set(switches json)
  set(valued "")
  set(least 1)
  set(most 1000000)
  if(command MATCHES "^(flags|explain)$")
    set(switches ${plan_switches})
    set(valued format ${plan_valued})
  elseif(command STREQUAL "check")
    list(
      APPEND switches
      allow-partial
      allow-dispatch
      exact
      sizes
      quick
      ${plan_switches}
    )
    set(valued for driver ${plan_valued})
  elseif(command STREQUAL "run")
    set(switches force allow-partial ${plan_switches})
    set(valued for compiler suffix)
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
  foreach(name IN ITEMS switches valued least most)
    set(${out}_${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()
