# From a request to a plan: the steps that need the machine, around the pure planner.
#
# A query is what a user hands to gencode_resolve or to the command line: a value whose fields are
# the user's own texts, and the options. Each escaped text in also_supports must hold beside supports.
_gencode_declare(query for fallback toolkit compiler supports also_supports requires except options)

# Sets <out> to the items of a FALLBACK, given as the user's <text>; "" if that is empty.
function(_gencode_parse_fallback out text)
  _gencode_parse_request(items "${text}")
  _gencode_return_on_error()
  _gencode_items_of_kind(natives native "${items}")
  if(NOT natives STREQUAL "")
    set(error "FALLBACK cannot hold native, which it replaces.\n  Name GPUs, or all-major.")
  endif()
  _gencode_return_on_error()
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# Sets <out> to the plan for <items> on this machine.
function(
  _gencode_resolve
  out
  items
  fallback
  compiler
  options
)
  _gencode_get(${options} origin)
  _gencode_replace_native(here "${items}" "${fallback}" "${options_origin}")
  _gencode_return_on_error()
  _gencode_plan(plan "${here}" ${compiler} ${options})
  _gencode_return_on_error()
  if(NOT here_detection STREQUAL "")
    _gencode_get(${plan} notes)
    list(PREPEND plan_notes ${here_note})
    set(plan_detection ${here_detection})
    _gencode_put(${plan} notes detection)
    _gencode_warn_of_driver(${plan} ${here_detection})
  endif()
  set(${out} ${plan} PARENT_SCOPE)
endfunction()

# Sets <out> to a query from the caller's arg_<KEYWORD> variables, which must all have a value.
macro(_gencode_query_of_arguments out origin)
  _gencode_switches(switches MINIMAL STRICT PTX_ONLY AS_LISTED COMPRESS)
  _gencode_new_options(query_options "${origin}" "${arg_SUFFIX}" "${arg_PTX}" ${switches})
  foreach(
    _gencode_keyword
    IN
    ITEMS FOR FALLBACK TOOLKIT COMPILER SUPPORTS REQUIRES EXCEPT
  )
    string(TOLOWER ${_gencode_keyword} _gencode_name)
    set(query_${_gencode_name} "${arg_${_gencode_keyword}}")
  endforeach()
  _gencode_new(query for fallback toolkit compiler supports requires except options)
  set(${out} ${query})
endmacro()

# Sets <out> to the plan for <query>.
function(_gencode_resolve_query out query)
  _gencode_get(${query} for fallback toolkit compiler supports requires except options)
  _gencode_return_on_error()
  _gencode_parse_required(items "${query_for}" "The request")
  _gencode_return_on_error()
  set(fallback "")
  if(NOT query_fallback STREQUAL "")
    _gencode_parse_fallback(fallback "${query_fallback}")
    _gencode_return_on_error()
  endif()
  if(query_toolkit STREQUAL "")
    _gencode_compiler(compiler "${query_compiler}")
  else()
    _gencode_compiler_from_table(compiler "${query_toolkit}")
  endif()
  _gencode_return_on_error()
  _gencode_constrain(
    ${query_options} "${query_supports}" "${query_requires}" "${query_except}" ${compiler}
  )
  _gencode_return_on_error()
  _gencode_get(${query} also_supports)
  foreach(text IN LISTS query_also_supports)
    _gencode_unescape(text "${text}")
    _gencode_constrain(${query_options} "${text}" "" "" ${compiler})
    _gencode_return_on_error()
  endforeach()
  _gencode_resolve(plan "${items}" "${fallback}" ${compiler} ${query_options})
  _gencode_return_on_error()
  set(${out} ${plan} PARENT_SCOPE)
endfunction()

# Sets <out> to the images that <compiler> builds for the arch <flags>, and for any of the <words>
# all, all-major and native. LTO code counts as the SASS that it becomes.
function(_gencode_images_built out flags words compiler)
  _gencode_images_of_flags(images "${flags}")
  string(REPLACE "-lto" "-real" images "${images}")
  foreach(word IN LISTS words images_words)
    _gencode_parse_item(items ${word})
    _gencode_new_options(options "" none "")
    _gencode_resolve(plan "${items}" "" ${compiler} ${options})
    if(error STREQUAL "")
      _gencode_get(${plan} images)
    else()
      # Without a GPU, nvcc takes its default for native.
      _gencode_default_images(plan_images ${compiler})
      set(error "")
    endif()
    list(APPEND images ${plan_images})
  endforeach()
  _gencode_sort_images(images)
  set(${out} "${images}" PARENT_SCOPE)
endfunction()

# Adds a warning to <plan> where nvcc's environment adds archs that are not in it.
function(_gencode_warn_of_nvcc_environment plan)
  _gencode_get(${plan} images compiler)
  _gencode_get(${plan_compiler} drives_toolkit)
  foreach(name IN ITEMS NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS)
    if(NOT compiler_drives_toolkit OR "$ENV{${name}}" STREQUAL "")
      continue()
    endif()
    _gencode_find_arch_flags(flags "$ENV{${name}}")
    _gencode_images_of_flags(extra "${flags}")
    list(REMOVE_ITEM extra ${plan_images} "")
    if(NOT "${extra}${extra_words}" STREQUAL "")
      set(warning "${name} holds \"${flags_text}\", which nvcc adds to every compile against the")
      _gencode_append(
        ${plan} warnings "${warning} plan. Take it out, and put those GPUs in the request."
      )
    endif()
  endforeach()
endfunction()
