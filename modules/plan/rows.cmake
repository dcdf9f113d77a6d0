# A plan has one row for each image that an item asks for: role|label|shown|number|image|why.
# The role is "exact" for a number and for PTX, and "gpu" where MINIMAL may substitute. The GPU's
# capability is <shown> to users and <number> to the compiler.

# Splits the row in the variable <row> into row_* variables.
macro(_gencode_unpack_row row)
  _gencode_unpack(${row} row_role row_label row_shown row_number row_image row_why)
endmacro()

# Appends the row_* variables, as a row, to the list variable <list>.
macro(_gencode_append_row list)
  list(APPEND ${list} "${row_role}|${row_label}|${row_shown}|${row_number}|${row_image}|${row_why}")
endmacro()

# Sets <out> to the sorted images of <rows>.
function(_gencode_images_of_rows out rows)
  list(TRANSFORM rows REPLACE "^.*\\|([0-9af]+-[a-z]+)\\|[^|]*$" "\\1")
  _gencode_sort_images(rows)
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# Sets <out> to the GPUs of <rows>, each once.
function(_gencode_gpus_of_rows out rows)
  set(gpus "")
  foreach(row IN LISTS rows)
    _gencode_unpack_row(row)
    _gencode_add_gpu(gpus "${row_label}" ${row_shown} ${row_number})
  endforeach()
  list(REMOVE_DUPLICATES gpus)
  set(${out} "${gpus}" PARENT_SCOPE)
endfunction()

# Gives the rows of the list variable <name> that have the image <old> the image <new>.
function(_gencode_replace_image name old new)
  list(TRANSFORM ${name} REPLACE "\\|${old}(\\|[^|]*)$" "|${new}\\1")
  set(${name} "${${name}}" PARENT_SCOPE)
endfunction()

# Sets <out> to the row of plain PTX for the lowest number of the highest major among <rows>.
function(_gencode_forward_ptx_row out rows)
  set(best 0)
  set(ptx "")
  foreach(row IN LISTS rows)
    _gencode_unpack_row(row)
    math(EXPR rank "${row_number} / 10 * 10 + 9 - ${row_number} % 10")
    if(rank GREATER best)
      set(best ${rank})
      set(ptx "exact|${row_label}|${row_shown}|${row_number}|${row_number}-virtual|")
    endif()
  endforeach()
  set(${out} "${ptx}" PARENT_SCOPE)
endfunction()
