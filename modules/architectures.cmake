# What data/ says about architectures, toolkits and board software.
#
# A "number" is a capability without its dot: 121 for 12.1.
include_guard(GLOBAL)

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
  _gencode_data_row(arch_row architectures "${${number}}")
  string(APPEND arch_row "|||||||||")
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

# Sets <out> to the newest name of the chip <number>: 110 for 101.
function(_gencode_newest_name out number)
  get_property(other GLOBAL PROPERTY _gencode_other_name_${number})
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

# Sets <out> to major.minor of a CUDA version as users type it: 13, 12.8 or 12.8.93.
function(_gencode_cuda_version out text)
  string(STRIP "${text}" text)
  if(NOT text MATCHES "^([1-9][0-9]?)(\\.([0-9])(\\.[0-9]+)?)?$")
    _gencode_escape(text "${text}")
    set(error "\"${text}\" is not a CUDA version.\n  Write it as 12.8 or 13.0." PARENT_SCOPE)
  elseif("${CMAKE_MATCH_3}" STREQUAL "")
    set(${out} "${CMAKE_MATCH_1}.0" PARENT_SCOPE)
  else()
    set(${out} "${CMAKE_MATCH_1}.${CMAKE_MATCH_3}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the toolkit versions in the table, oldest first.
function(_gencode_known_toolkits out)
  _gencode_read_data(rows toolkits)
  list(TRANSFORM rows REPLACE "\\|.*" "")
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# Sets <out> to the PTX ISA version that goes with the CUDA <version>. Outside the table it is
# the CUDA version less 4, which holds for all of 13.x.
function(_gencode_ptx_isa out version)
  _gencode_data_row(row toolkits "${version}")
  if(row MATCHES "\\|([0-9.]+)\\|")
    set(${out} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  elseif(version MATCHES "^([0-9]+)(\\.[0-9]+)")
    math(EXPR major "${CMAKE_MATCH_1} - 4")
    set(${out} "${major}${CMAKE_MATCH_2}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the CUDA version, and <out>_branch to the branch ("" if unknown), of the oldest
# driver that reads PTX of ISA version <isa>.
function(_gencode_driver_for_ptx out isa)
  _gencode_read_data(rows toolkits)
  foreach(row IN LISTS rows)
    _gencode_unpack(row toolkit toolkit_isa branch)
    if(toolkit_isa VERSION_GREATER_EQUAL isa)
      set(${out} "${toolkit}" PARENT_SCOPE)
      set(${out}_branch "${branch}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  string(REGEX MATCH "^([0-9]+)(\\.[0-9]+)" isa "${isa}")
  math(EXPR major "${CMAKE_MATCH_1} + 4")
  set(${out} "${major}${CMAKE_MATCH_2}" PARENT_SCOPE)
  set(${out}_branch "" PARENT_SCOPE)
endfunction()

# Sets <out> to what the boards of <platform> ship if that is not <toolkit>, else to "".
function(_gencode_platform_mismatch out platform toolkit)
  _gencode_data_row(row platforms "${platform}")
  _gencode_unpack(row platform ranges sbsa_from software)
  string(REPLACE "," ";" ranges "${ranges}")
  foreach(range IN LISTS ranges)
    string(REPLACE "-" "|" range "${range}")
    _gencode_unpack(range first last)
    if(toolkit VERSION_GREATER_EQUAL first AND (NOT last OR toolkit VERSION_LESS_EQUAL last))
      set(software "")
    endif()
  endforeach()
  set(${out} "${software}" PARENT_SCOPE)
endfunction()
