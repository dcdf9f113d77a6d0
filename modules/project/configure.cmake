# What lasts for the whole of one configure: the one value of its kind, with these fields.
#   selections, targets   all selections, and the targets that a per-target command was called for
#   started, finished     whether the watches are set, and whether the last step has begun
#   said                  by its text, whether a message has been printed
#   headers               by its path, the target that a header is for
_gencode_declare(configure selections targets started finished said headers)

# Prints the escaped <text> in the message() <mode>, unless it has been printed before.
function(_gencode_say_once mode text)
  _gencode_the(configure)
  _gencode_get_entry(said ${configure} said "${text}")
  if(NOT said)
    _gencode_put_entry(${configure} said "${text}" TRUE)
    _gencode_message(${mode} "${text}")
  endif()
endfunction()
