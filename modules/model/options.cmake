# How a request is to be planned, as a value.
#
#   suffix                      a, f, none, or "" for the default
#   ptx                         highest, none, or "" for what the request says
#   minimal, strict, ptx_only, as_listed, compress   as the keywords of those names
#   constraints                 see plan/constraints.cmake
#   origin                      where the request came from, for advice
#   keeps_exact                 whether ptx is a project's and the request its builder's
_gencode_declare(
  options suffix ptx minimal strict ptx_only as_listed compress constraints origin keeps_exact
)

# Turns on the switches that follow in <options>.
function(_gencode_turn_on options)
  foreach(switch IN LISTS ARGN)
    set(options_${switch} TRUE)
  endforeach()
  _gencode_put(${options} ${ARGN})
endfunction()

# Sets <out> to options with the user's <suffix> and <ptx>, and with the switches that follow turned
# on.
function(_gencode_new_options out options_origin suffix ptx)
  string(TOLOWER "${suffix}" options_suffix)
  if(NOT options_suffix MATCHES "^(a|f|none|)$")
    _gencode_escape(suffix "${suffix}")
    set(error "\"${suffix}\" is not a SUFFIX.\n  Use a, f or none." PARENT_SCOPE)
  endif()
  string(TOLOWER "${ptx}" options_ptx)
  if(NOT options_ptx MATCHES "^(highest|none|)$")
    _gencode_escape(ptx "${ptx}")
    set(error "\"${ptx}\" is not a choice of PTX.\n  Use highest or none." PARENT_SCOPE)
  endif()
  _gencode_new(options origin suffix ptx)
  _gencode_turn_on(${options} ${ARGN})
  set(${out} ${options} PARENT_SCOPE)
endfunction()

# Sets <out> to those of the keywords that follow whose arg_<KEYWORD> is true, in lower case.
macro(_gencode_switches out)
  set(${out} "")
  foreach(_gencode_keyword IN ITEMS ${ARGN})
    if(arg_${_gencode_keyword})
      list(APPEND ${out} ${_gencode_keyword})
    endif()
  endforeach()
  string(TOLOWER "${${out}}" ${out})
endmacro()
