# Makes the pages of --help and the man page from data/commands.tsv, for generate.cmake. In that
# table, a ~ before a command leaves the option out of its help.

# Sets <out> to <text> behind <start>, in lines that are indented as far as that is long.
function(help_paragraph out start text)
  string(REGEX REPLACE "." " " indent "${start}")
  _gencode_wrap(lines "${start}${text}" "${indent}")
  set(${out} "${${out}}${lines}\n" PARENT_SCOPE)
endfunction()

# Appends the line of the help for <term> and its <text> to the variable <out>.
function(help_entry out term width text)
  string(REPEAT " " ${width} padding)
  string(SUBSTRING "  ${term}${padding}" 0 ${width} start)
  help_paragraph(${out} "${start}" "${text}")
  set(${out} "${${out}}" PARENT_SCOPE)
endfunction()

# Writes the help of <command>. Appends its line to `overview`, and its section to `manual`.
function(emit_help command)
  _gencode_read_data(rows commands)
  list(FILTER rows INCLUDE REGEX "^([^|]* )?${command}[ |]")
  foreach(piece IN ITEMS about options examples)
    set(${piece} "")
  endforeach()
  foreach(row IN LISTS rows)
    _gencode_unpack(row commands name value text)
    _gencode_unescape(value "${value}")
    _gencode_unescape(text "${text}")
    if(name STREQUAL "(command)")
      string(STRIP "gencode ${command} ${value}" usage)
      help_entry(overview "${command}" 12 "${text}")
      string(APPEND manual ".SS ${usage}\n")
    elseif(name STREQUAL "(about)")
      help_paragraph(about "" "${text}")
      string(APPEND manual ".PP\n${text}\n")
    elseif(name STREQUAL "(example)")
      string(APPEND examples "  ${text}\n")
    else()
      string(STRIP "--${name} ${value}" term)
      help_entry(options "${term}" 25 "${text}")
      string(APPEND manual ".TP\n.B ${term}\n${text}\n")
    endif()
  endforeach()
  emit(
    data/help/${command}.txt
    "${about}\nUsage:\n  ${usage}\n\nOptions:\n${options}\nExamples:\n${examples}"
  )
  set(overview "${overview}" PARENT_SCOPE)
  set(manual "${manual}.PP\n.nf\n${examples}.fi\n" PARENT_SCOPE)
endfunction()

# Writes the help of each command, their overview, and the man page.
function(emit_manual)
  set(overview "")
  set(manual "")
  _gencode_cli_commands(commands)
  foreach(command IN LISTS commands)
    emit_help(${command})
  endforeach()
  string(
    CONCAT names
    "  thor, h100, 4090, \"NVIDIA H100 80GB HBM3\", p5.48xlarge    products and cloud machines\n"
    "  native                                                    the GPUs in this machine\n"
    "  90a, 100f-real, 8.6, 12.0+PTX, sm_90, compute_90          numbers\n"
    "  ampere, ampere+, \">=8.9\", all-major, all                  groups and ranges\n"
    "  \"v100?\", no-tegra                                         where it builds; not these\n"
  )
  string(
    CONCAT others "  --print-inject     the file that makes any CMake project use Gencode\n"
    "  --print-cmake-dir  the value for Gencode_DIR\n" "  --version\n"
  )
  set(purpose "builds CUDA code for the GPUs that you name, and checks that it did")
  set(status "0 when done, 1 when refused or not covered, and 2 for wrong usage.")
  string(
    CONCAT text
    "Gencode ${purpose}.\n\nUsage: gencode <command> [options]\n\n${overview}\n"
    "${others}\nWays to name GPUs:\n${names}\n"
    "gencode <command> --help has each command's options and examples.\n"
    "The exit status is ${status}\n"
  )
  emit(data/help/gencode.txt "${text}")
  _gencode_version(version)
  string(
    CONCAT text
    ".TH GENCODE 1 \"\" \"Gencode ${version}\"\n.SH NAME\ngencode - ${purpose}\n"
    ".SH SYNOPSIS\n.B gencode\n<command> [options]\n.PP\n.nf\n${others}.fi\n"
    ".SH NAMING GPUS\n.nf\n${names}.fi\n.SH COMMANDS\n${manual}.SH EXIT STATUS\n${status}\n"
    ".SH SEE ALSO\nThe manual is in share/doc/gencode of the install.\n"
  )
  string(REPLACE "-" "\\-" text "${text}")
  emit(tools/gencode.1 "${text}")
endfunction()
