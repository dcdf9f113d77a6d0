# What data/ says about toolkits, drivers and board software.

# Splits the row of data/toolkits.tsv in the variable <row> into toolkit_* variables.
macro(_gencode_unpack_toolkit row)
  _gencode_unpack(${row} toolkit_version toolkit_isa toolkit_branch)
endmacro()

# Splits the row of data/platforms.tsv in the variable <row> into platform_* variables.
macro(_gencode_unpack_platform row)
  _gencode_unpack(${row} platform_name platform_toolkits platform_sbsa_from platform_software)
endmacro()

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

# Sets <out> to the PTX ISA version that goes with the CUDA <version>. Outside the table it is
# the CUDA version less 4, which holds for all of 13.x.
function(_gencode_ptx_isa out version)
  _gencode_data_row(row toolkits "${version}")
  _gencode_unpack_toolkit(row)
  if(row STREQUAL "" AND version MATCHES "^([0-9]+)(\\.[0-9]+)")
    math(EXPR major "${CMAKE_MATCH_1} - 4")
    set(toolkit_isa "${major}${CMAKE_MATCH_2}")
  endif()
  set(${out} "${toolkit_isa}" PARENT_SCOPE)
endfunction()

# Sets <out> to the CUDA version, and <out>_branch to the branch ("" if unknown), of the oldest
# driver that reads PTX of ISA version <isa>.
function(_gencode_driver_for_ptx out isa)
  _gencode_read_data(rows toolkits)
  foreach(row IN LISTS rows)
    _gencode_unpack_toolkit(row)
    if(toolkit_isa VERSION_GREATER_EQUAL isa)
      set(${out} "${toolkit_version}" PARENT_SCOPE)
      set(${out}_branch "${toolkit_branch}" PARENT_SCOPE)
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
  _gencode_unpack_platform(row)
  string(REPLACE "," ";" ranges "${platform_toolkits}")
  foreach(range IN LISTS ranges)
    string(REGEX MATCH "^[0-9.]+" first "${range}")
    string(REGEX REPLACE ".*-" "" last "${range}")
    if(toolkit VERSION_GREATER_EQUAL first AND (NOT last OR toolkit VERSION_LESS_EQUAL last))
      set(platform_software "")
    endif()
  endforeach()
  set(${out} "${platform_software}" PARENT_SCOPE)
endfunction()
