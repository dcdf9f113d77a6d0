# Shows a plan, to people and as JSON.
include_guard(GLOBAL)

# Sets <out> to plan_rows as label|capability|images|why, one record for each GPU of an item.
function(_gencode_plan_by_gpu out)
  set(keys "")
  foreach(row IN LISTS plan_rows)
    _gencode_unpack_row(row)
    set(key "${row_label}|${row_shown}")
    if(NOT DEFINED "_gencode_why_${key}")
      list(APPEND keys "${key}")
      set("_gencode_why_${key}" "${row_why}")
    endif()
    list(APPEND "_gencode_images_${key}" ${row_image})
  endforeach()
  set(records "")
  foreach(key IN LISTS keys)
    list(REMOVE_DUPLICATES "_gencode_images_${key}")
    list(JOIN "_gencode_images_${key}" " " images)
    list(APPEND records "${key}|${images}|${_gencode_why_${key}}")
  endforeach()
  set(${out} "${records}" PARENT_SCOPE)
endfunction()

# Sets <out> to label|capability|why for each GPU of plan_lost that no image serves any more.
function(_gencode_lost_gpus out)
  set(records "")
  foreach(row IN LISTS plan_lost)
    _gencode_unpack_row(row)
    _gencode_best_image(image "${plan_images}" ${row_number})
    if(image STREQUAL "" AND NOT DEFINED "_gencode_lost_${row_label}|${row_shown}")
      set("_gencode_lost_${row_label}|${row_shown}" TRUE)
      list(APPEND records "${row_label}|${row_shown}|${row_why}")
    endif()
  endforeach()
  set(${out} "${records}" PARENT_SCOPE)
endfunction()

# Sets <out> to those GPUs as a phrase: a100 (8.0), l4 (8.9).
function(_gencode_lost_phrase out)
  _gencode_lost_gpus(lost)
  list(TRANSFORM lost REPLACE "^([^|]*)\\|([^|]*)\\|.*" "\\1 (\\2)")
  list(JOIN lost ", " lost)
  set(${out} "${lost}" PARENT_SCOPE)
endfunction()

# Sets `error` to say that narrowing left nothing for <what>.
function(_gencode_refuse_empty_plan what)
  _gencode_lost_gpus(lost)
  _gencode_columns(lines "    " "${lost}")
  list(JOIN lines "\n" lines)
  set(error "${what} can serve none of the GPUs in ${opt_origin}:\n${lines}\n")
  set(error "${error}  Add a GPU that the code supports, or leave the code out." PARENT_SCOPE)
endfunction()

# Prints the escaped <lines> as status messages.
function(_gencode_print_lines lines)
  foreach(line IN LISTS lines)
    _gencode_unescape(line "${line}")
    message(STATUS "${line}")
  endforeach()
endfunction()

# Prints plan_notes and plan_warnings at configure time.
function(_gencode_print_remarks)
  foreach(note IN LISTS plan_notes)
    _gencode_message(STATUS "note: ${note}")
  endforeach()
  foreach(warning IN LISTS plan_warnings)
    _gencode_message(WARNING "${warning}")
  endforeach()
endfunction()

# Sets <out> to the JSON document of the plan, for the escaped request <text> from <source>.
# Further arguments are more fields for _gencode_json_object.
function(_gencode_plan_json out source text)
  _gencode_json_object(request source:text:source text:text:text)
  _gencode_escape(path "${cc_path}")
  _gencode_json_object(
    compiler id:text:cc_id version:text:cc_version toolkit:text:cc_toolkit path:text:path
  )
  _gencode_json_object(
    options suffix:text:opt_suffix minimal:bool:opt_minimal strict:bool:opt_strict
  )
  set(plan "")
  _gencode_plan_by_gpu(records)
  foreach(record IN LISTS records)
    _gencode_unpack(record item capability images why)
    string(REPLACE " " ";" images "${images}")
    _gencode_json_object(
      entry item:text:item capability:text:capability images:texts:images why:text:why
    )
    _gencode_json_append(plan "${entry}")
  endforeach()
  set(left_out "")
  _gencode_lost_gpus(records)
  foreach(record IN LISTS records)
    _gencode_unpack(record item capability why)
    _gencode_json_object(entry item:text:item capability:text:capability why:text:why)
    _gencode_json_append(left_out "${entry}")
  endforeach()
  _gencode_set_results(result ${cc_id} "${plan_images}")
  _gencode_json_document(
    json
    request:json:request
    compiler:json:compiler
    options:json:options
    architectures:texts:result_ARCHITECTURES
    flags:texts:result_FLAGS
    torch_list:texts:result_TORCH_LIST
    capabilities:texts:result_CAPABILITIES
    plan:array:plan
    left_out:array:left_out
    notes:texts:plan_notes
    warnings:texts:plan_warnings
    ${ARGN}
  )
  set(${out} "${json}" PARENT_SCOPE)
endfunction()
