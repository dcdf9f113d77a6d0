# A plan in the words of another tool. A format is the function _gencode_format_<name>(<out> <plan>)
# in formats/<name>.cmake. It sets <out> to the text, and <out>_images to what the tool will build
# from it if that is not the plan. It may set <out>_warnings and <out>_notes. Where the text is
# several options of a CMake project, it sets <out>_settings to them as escaped name=value.

# Sets <out> to the names of the formats that users can ask for. data/options.tsv uses a few more.
function(_gencode_format_names out)
  set(
    ${out} "nvcc;cmake;torch;clang;numbers;dotted;kokkos;opencv;xla;rules-cuda;nvhpc;env"
    PARENT_SCOPE
  )
endfunction()

# Splits the row of data/options.tsv in the variable <row> into option_* variables.
macro(_gencode_unpack_option row)
  _gencode_unpack(${row} option_project option_name option_format option_switch option_traits)
endmacro()

# Sets <out> to the rows of data/options.tsv for the escaped <project>.
function(_gencode_options_of out project)
  string(TOLOWER "${project}" project)
  string(REGEX REPLACE "[^a-z0-9-]" "." project "${project}")
  _gencode_read_data(rows options)
  list(FILTER rows INCLUDE REGEX "^${project}\\|")
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# Sets <out>, and all the outputs above, to <plan> in the format <name>.
function(_gencode_spell out name plan)
  string(REPLACE "-" "_" name ${name})
  _gencode_include(output/formats ${name})
  _gencode_get(${plan} images)
  set(text_images "${plan_images}")
  foreach(part IN ITEMS "" _warnings _notes _settings)
    set(text${part} "")
  endforeach()
  cmake_language(CALL _gencode_format_${name} text ${plan})
  _gencode_return_on_error()
  foreach(part IN ITEMS "" _images _warnings _notes _settings)
    set(${out}${part} "${text${part}}" PARENT_SCOPE)
  endforeach()
endfunction()

# As _gencode_spell, but what the format cannot say gets a note, or an error if that loses a GPU.
function(_gencode_format out name plan)
  _gencode_spell(text ${name} ${plan})
  _gencode_return_on_error()
  _gencode_get(${plan} images rows needs_suffix extra_flags)
  if(NOT plan_extra_flags STREQUAL "" AND NOT text MATCHES "compress")
    list(JOIN plan_extra_flags " " flags)
    list(APPEND text_notes "The format ${name} cannot say COMPRESS. Give the compiler ${flags}.")
  endif()
  _gencode_sort_images(text_images)
  set(dropped "${plan_images}")
  list(REMOVE_ITEM dropped ${text_images} "")
  if(NOT dropped STREQUAL "")
    _gencode_gpus_of_rows(gpus "${plan_rows}")
    _gencode_unserved(gpus "${gpus}" "${text_images}")
    _gencode_gpus_phrase(lost "${gpus}")
    list(JOIN dropped " " dropped)
    list(JOIN text_images " " kept)
    set(loss "The format ${name} cannot say ${dropped}, and gives ${kept}.")
    if(NOT lost STREQUAL "")
      set(error "${loss}\n  That would lose ${lost}. Use another format, or `gencode run --force`.")
      _gencode_return_on_error()
    elseif(plan_needs_suffix AND dropped MATCHES "[af]-")
      list(APPEND text_warnings "${loss} The code needs that suffix.")
    else()
      list(APPEND text_notes "${loss}")
    endif()
  endif()
  foreach(part IN ITEMS "" _warnings _notes)
    set(${out}${part} "${text${part}}" PARENT_SCOPE)
  endforeach()
endfunction()
