# The features of data/features.tsv, as constraints.

# Splits the row of data/features.tsv in the variable <row> into feature_* variables.
macro(_gencode_unpack_feature row)
  _gencode_unpack(
    ${row} feature_name feature_alias feature_supports feature_first feature_instruction
  )
endmacro()

# Sets <out> to the constraint for the feature <row>. For an arch that the tables lack, the
# assembler is asked.
function(_gencode_feature_constraint out row compiler)
  _gencode_unpack_feature(row)
  _gencode_get(${compiler} archs assembler toolkit)
  if(compiler_toolkit VERSION_LESS feature_first)
    _gencode_constraint(constraint REQUIRES "${feature_name} needs CUDA ${feature_first}" "")
    set(${out} "${constraint}" PARENT_SCOPE)
    return()
  endif()
  _gencode_supports_entries(entries "${feature_supports}" REQUIRES)
  _gencode_data_keys(measured architectures)
  _gencode_numbers(numbers "${compiler_archs}")
  list(REMOVE_ITEM numbers ${measured})
  if(NOT compiler_assembler STREQUAL "")
    foreach(number IN LISTS numbers)
      _gencode_ask_assembler(suffix "${feature_instruction}" ${number} ${compiler})
      _gencode_return_on_error()
      if(NOT suffix STREQUAL "?")
        list(APPEND entries "${number}=${suffix}")
      endif()
    endforeach()
  endif()
  _gencode_constraint(constraint REQUIRES ${feature_name} "${entries}")
  set(${out} "${constraint}" PARENT_SCOPE)
endfunction()

# Sets <out> to the row for the escaped feature <name>.
function(_gencode_find_feature out name)
  string(TOLOWER "${name}" key)
  string(REPLACE "_" "-" key "${key}")
  _gencode_read_data(rows features)
  set(known "")
  foreach(row IN LISTS rows)
    _gencode_unpack_feature(row)
    if(key STREQUAL feature_name OR key STREQUAL feature_alias)
      set(${out} "${row}" PARENT_SCOPE)
      return()
    endif()
    list(APPEND known ${feature_name} ${feature_alias})
  endforeach()
  list(JOIN known ", " known)
  set(error "\"${name}\" is not a feature that Gencode knows.\n  Known: ${known}." PARENT_SCOPE)
endfunction()

# Adds constraints to <options> for the user's <supports>, <requires> and <except> texts, any of
# which may be "".
function(
  _gencode_constrain
  options
  supports
  requires
  except
  compiler
)
  _gencode_get(${options} as_listed)
  if(options_as_listed AND supports STREQUAL "")
    set(
      error
      "AS_LISTED builds the entries of SUPPORTS, and there is none.\n  Add one."
      PARENT_SCOPE
    )
    return()
  elseif(NOT except STREQUAL "")
    _gencode_supports_entries(entries "${except}" EXCEPT)
    _gencode_return_on_error()
    _gencode_constraint(constraint EXCEPT "" "${entries}")
    _gencode_append(${options} constraints "${constraint}")
  endif()
  if(NOT supports STREQUAL "")
    _gencode_supports_entries(entries "${supports}" SUPPORTS)
    _gencode_return_on_error()
    _gencode_constraint(constraint SUPPORTS "" "${entries}")
    _gencode_append(${options} constraints "${constraint}")
  endif()
  _gencode_plain_text(requires "${requires}")
  string(REGEX REPLACE "\\\\?;|[, \t\n\"']" " " requires "${requires}")
  _gencode_escape(requires "${requires}")
  string(REGEX MATCHALL "[^ ]+" names "${requires}")
  foreach(name IN LISTS names)
    _gencode_find_feature(row "${name}")
    _gencode_return_on_error()
    _gencode_feature_constraint(constraint "${row}" ${compiler})
    _gencode_return_on_error()
    _gencode_append(${options} constraints "${constraint}")
  endforeach()
endfunction()
