# The arguments of public commands.

# Parses the arguments of the calling function, from the one at <first> on. It sets arg_<KEYWORD>
# for every keyword ("" or FALSE if absent), and refuses what it cannot place. The keywords that
# follow the three lists are required; one that ends in ? may also stand without a value.
macro(_gencode_arguments command first switches singles lists)
  cmake_parse_arguments(PARSE_ARGV ${first} _gencode_arg "${switches}" "${singles}" "${lists}")
  foreach(_gencode_keyword IN ITEMS ${switches} ${singles} ${lists})
    set(arg_${_gencode_keyword} "")
    if(DEFINED _gencode_arg_${_gencode_keyword})
      set(arg_${_gencode_keyword} "${_gencode_arg_${_gencode_keyword}}")
    endif()
  endforeach()
  _gencode_check_arguments(${command} ${ARGN})
endmacro()

# The checks of _gencode_arguments.
function(_gencode_check_arguments command)
  _gencode_variable(bare _gencode_arg_KEYWORDS_MISSING_VALUES)
  foreach(keyword IN LISTS ARGN)
    if(keyword MATCHES "(.*)\\?")
      list(REMOVE_ITEM bare ${CMAKE_MATCH_1})
    elseif("${arg_${keyword}}" STREQUAL "")
      set(error "${command} needs ${keyword} and a value for it.")
    endif()
  endforeach()
  if(DEFINED _gencode_arg_UNPARSED_ARGUMENTS)
    string(REPLACE ";" " " words "${_gencode_arg_UNPARSED_ARGUMENTS}")
    _gencode_escape(words "${words}")
    set(error "${command} does not know the argument \"${words}\".")
  elseif(NOT bare STREQUAL "")
    list(JOIN bare " and " words)
    set(error "${command} needs a value after ${words}.")
  endif()
  _gencode_raise()
endfunction()
