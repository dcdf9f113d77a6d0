# For cmake-lint.
format:
  line_width: 100
lint:
  # C0307: gersemi owns the indentation. The rest are false alarms from a grammar that predates
  # foreach(RANGE n), file(REAL_PATH) and DEFINED CACHE{}, and takes variables for keywords.
  disabled_codes: [C0307, E1120, E1122, E1126, W0105, W0106]
  # Private names start with _gencode_, and many names are computed.
  macro_pattern: '[0-9a-z_]+'
  argument_var_pattern: '[a-z_][a-z0-9_]+'
  local_var_pattern: '"?[a-z_$].*|(ENV.)?_?[A-Z][A-Z_]+.?'
  public_var_pattern: '[A-Za-z$].*'
  global_var_pattern: '[A-Z][A-Za-z0-9_]+'
  internal_var_pattern: '_?[A-Z][0-9A-Z_]+'
  # Every input of a function is in its signature.
  max_arguments: 7
