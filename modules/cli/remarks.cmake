# What the command line says on stderr.

# Prints an escaped remark.
function(_gencode_cli_remark text)
  _gencode_unescape(text "gencode: ${text}")
  _gencode_wrap(text "${text}" "  ")
  message(NOTICE "${text}")
endfunction()

# Prints the lists <notes> and <warnings>.
function(_gencode_cli_remarks notes warnings)
  foreach(note IN LISTS notes)
    _gencode_cli_remark("note: ${note}")
  endforeach()
  foreach(warning IN LISTS warnings)
    _gencode_cli_remark("warning: ${warning}")
  endforeach()
endfunction()
