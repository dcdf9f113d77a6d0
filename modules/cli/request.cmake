# From the arguments of a call to a plan.

# Sets <out> to the escaped request that the <operands> make. If they are no request one by one but
# a device together, a product name was typed without quotes.
function(_gencode_cli_request out operands)
  string(REPLACE ";" "%4" request "${operands}")
  set(${out} "${request}" PARENT_SCOPE)
  if(NOT operands MATCHES ";")
    return()
  endif()
  list(JOIN operands " " name)
  _gencode_unescape(text "${request}")
  _gencode_parse_request(items "${text}")
  if(NOT error STREQUAL "")
    set(error "")
    _gencode_unescape(text "${name}")
    _gencode_parse_request(items "${text}")
    if(error STREQUAL "")
      set(${out} "${name}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Sets <out> to the plan for the escaped <request> from <origin>, with the options of <call>. Prints
# its notes and warnings.
function(_gencode_cli_plan out call request origin)
  _gencode_cli_arguments(${call})
  _gencode_unescape(arg_FOR "${request}")
  _gencode_query_of_arguments(query "${origin}")
  _gencode_resolve_query(plan ${query})
  _gencode_return_on_error()
  _gencode_refuse_empty_plan("The code" ${plan})
  _gencode_return_on_error()
  _gencode_warn_of_nvcc_environment(${plan})
  _gencode_get(${plan} notes warnings)
  _gencode_cli_remarks("${plan_notes}" "${plan_warnings}")
  set(${out} ${plan} PARENT_SCOPE)
endfunction()
