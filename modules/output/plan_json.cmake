# A plan as JSON.
_gencode_include(base json)

# Sets <out> to the JSON document of <plan>, for the escaped request <text> from <source>.
# Further arguments are more fields for _gencode_json_object.
function(_gencode_plan_json out plan source text)
  _gencode_get(${plan} compiler options notes warnings)
  _gencode_get(${plan_compiler} id version toolkit path)
  _gencode_get(${plan_options} suffix ptx minimal strict compress)
  _gencode_json_object(request source:text:source text:text:text)
  _gencode_escape(path "${compiler_path}")
  _gencode_json_object(
    compiler id:text:compiler_id version:text:compiler_version toolkit:text:compiler_toolkit
    path:text:path
  )
  _gencode_json_object(
    options suffix:text:options_suffix minimal:bool:options_minimal strict:bool:options_strict
    compress:bool:options_compress ptx:text:options_ptx
  )
  set(gpu item:text:row_label capability:text:row_shown)
  set(served "")
  _gencode_plan_by_gpu(rows ${plan})
  foreach(row IN LISTS rows)
    _gencode_unpack_row(row)
    string(REPLACE " " ";" images "${row_image}")
    _gencode_json_object(entry ${gpu} images:texts:images why:text:row_why)
    _gencode_json_append(served "${entry}")
  endforeach()
  set(left_out "")
  _gencode_lost_rows(rows ${plan})
  foreach(row IN LISTS rows)
    _gencode_unpack_row(row)
    _gencode_json_object(entry ${gpu} why:text:row_why)
    _gencode_json_append(left_out "${entry}")
  endforeach()
  _gencode_results(result ${plan})
  _gencode_json_document(
    json
    request:json:request
    compiler:json:compiler
    options:json:options
    architectures:texts:result_ARCHITECTURES
    flags:texts:result_FLAGS
    torch_list:texts:result_TORCH_LIST
    capabilities:texts:result_CAPABILITIES
    plan:array:served
    left_out:array:left_out
    notes:texts:plan_notes
    warnings:texts:plan_warnings
    ${ARGN}
  )
  set(${out} "${json}" PARENT_SCOPE)
endfunction()
