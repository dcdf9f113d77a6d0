# What data/ says about architectures.
#
# A "number" is a capability without its dot: 121 for 12.1.

# Splits the row of data/architectures.tsv in the variable <row> into arch_* variables.
macro(_gencode_unpack_architecture row)
  _gencode_unpack(
    ${row}
    arch_number arch_generation arch_first arch_last arch_first_a arch_first_f
    arch_other_name arch_traits arch_registers arch_shared_optin
  )
endmacro()

# Sets the arch_* variables for the number in the variable <number>; all "" if it has no row.
macro(_gencode_architecture number)
  _gencode_data_row(arch_row architectures "(${${number}})")
  _gencode_unpack_architecture(arch_row)
endmacro()

# Indexes the columns that the coverage rule reads for every image.
function(_gencode_index_architectures)
  _gencode_read_data(rows architectures)
  list(FILTER rows INCLUDE REGEX "tegra|isolated|\\|[0-9]+\\|[^|]*\\|[0-9]+\\|[0-9]+$")
  foreach(row IN LISTS rows)
    _gencode_unpack_architecture(row)
    set_property(GLOBAL PROPERTY _gencode_other_name_${arch_number} "${arch_other_name}")
    if(arch_traits MATCHES "tegra|isolated")
      set_property(GLOBAL APPEND PROPERTY _gencode_isolated ${arch_number})
    endif()
  endforeach()
endfunction()
_gencode_index_architectures()

# Sets <out> to the other number that the chip <number> has had, or to "".
function(_gencode_other_name out number)
  get_property(_gencode_other GLOBAL PROPERTY _gencode_other_name_${number})
  set(${out} "${_gencode_other}" PARENT_SCOPE)
endfunction()

# Sets <out> to the newest name of the chip <number>: 110 for 101.
function(_gencode_newest_name out number)
  _gencode_other_name(other ${number})
  if(other GREATER number)
    set(number ${other})
  endif()
  set(${out} ${number} PARENT_SCOPE)
endfunction()

# Sets <out> to 12.1 for 121, and 12.1a for 121a.
function(_gencode_dotted out arch)
  string(REGEX REPLACE "([0-9][af]?)$" ".\\1" dotted "${arch}")
  set(${out} "${dotted}" PARENT_SCOPE)
endfunction()

# Sets <out> to the arch that a device of capability <number> gets by default.
function(_gencode_default_arch out number)
  if(number GREATER_EQUAL 90)
    string(APPEND number a)
  endif()
  set(${out} "${number}" PARENT_SCOPE)
endfunction()

# Sets <out> to the archs of the CUDA toolkit <version>, by table.
function(_gencode_toolkit_archs out version)
  _gencode_read_data(rows architectures)
  set(archs "")
  foreach(row IN LISTS rows)
    _gencode_unpack_architecture(row)
    if(version VERSION_LESS arch_first OR (arch_last AND version VERSION_GREATER arch_last))
      continue()
    endif()
    list(APPEND archs ${arch_number})
    foreach(suffix IN ITEMS f a)
      if(arch_first_${suffix} AND version VERSION_GREATER_EQUAL arch_first_${suffix})
        list(APPEND archs ${arch_number}${suffix})
      endif()
    endforeach()
  endforeach()
  set(${out} "${archs}" PARENT_SCOPE)
endfunction()

# Sets <out> to the numbers of the table whose generation matches the pattern <generation>, and
# whose traits match <with> and do not match <without>. Any of the three may be "".
function(_gencode_numbers_where out generation with without)
  _gencode_read_data(rows architectures)
  if(NOT generation STREQUAL "")
    list(FILTER rows INCLUDE REGEX "^[0-9]+\\|(${generation})\\|")
  endif()
  if(NOT with STREQUAL "")
    list(FILTER rows INCLUDE REGEX "${with}")
  endif()
  if(NOT without STREQUAL "")
    list(FILTER rows EXCLUDE REGEX "${without}")
  endif()
  list(TRANSFORM rows REPLACE "\\|.*" "")
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# Sets <out> to the names of the generations, oldest first.
function(_gencode_generations out)
  _gencode_read_data(rows architectures)
  list(TRANSFORM rows REPLACE "^[0-9]+\\|([a-z]+).*" "\\1")
  list(REMOVE_DUPLICATES rows)
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()
