# A selection: the request and plan in force for a directory and those below it.
#
# It is saved under an id, which _GENCODE_SELECTION holds in those directories, as opt_*, cc_*,
# plan_* and:
#   sel_dir, sel_folders   its source directory; the binary directories that get gencode.json
#   sel_inject             whether GencodeInject.cmake made it
#   sel_default            the project's DEFAULT (escaped)
#   sel_fallback           the items of its FALLBACK
#   sel_input, sel_passed  the input that won (see inputs.cmake), and those passed over
#   sel_items              the parsed request
#   sel_placeholders       what CMAKE_CUDA_ARCHITECTURES was until CUDA was enabled, ; as space
#   sel_marks              hashes of the values that we gave to input variables
#   sel_planned            the facts from which plan_* was made
#   sel_settled            whether the plan is final and printed
include_guard(GLOBAL)

# Gives the sel_* variables their values for "no selection".
macro(_gencode_clear_selection)
  set(
    sel_names
    dir
    folders
    inject
    default
    fallback
    input
    passed
    items
    placeholders
    marks
    planned
    settled
  )
  list(TRANSFORM sel_names PREPEND sel_)
  foreach(_gencode_name IN LISTS sel_names)
    set(${_gencode_name} "")
  endforeach()
endmacro()

# Sets <out> to the id of the selection that is in force at the end of the source directory <dir>,
# or now if that is still being read; "" if there is none.
function(_gencode_selection_of out dir)
  get_directory_property(id DIRECTORY "${dir}" DEFINITION _GENCODE_SELECTION)
  # A call inside a function leaves no variable behind.
  get_directory_property(own DIRECTORY "${dir}" _GENCODE_OWN_SELECTION)
  if(NOT own STREQUAL "")
    set(id ${own})
  endif()
  set(${out} "${id}" PARENT_SCOPE)
endfunction()

# Chooses and parses the request: sets sel_input, sel_passed, sel_items and opt_origin.
function(_gencode_choose_request)
  _gencode_builder_inputs(inputs)
  if(NOT sel_default STREQUAL "")
    list(APPEND inputs "the project's DEFAULT|DEFAULT|project|${sel_default}")
  elseif(inputs STREQUAL "")
    set(inputs "the default, native|the default request|project|native")
  endif()
  list(POP_FRONT inputs input)
  _gencode_unpack(input source variable origin text)
  set(items "${sel_items}")
  if(items STREQUAL "" OR NOT input STREQUAL sel_input)
    _gencode_unescape(text "${text}")
    _gencode_parse_required(items "${text}" "${variable}")
  endif()
  if(NOT error STREQUAL "")
    set(error "${error}\n  The request came from ${source}." PARENT_SCOPE)
    return()
  endif()
  set(sel_input "${input}" PARENT_SCOPE)
  set(sel_passed "${inputs}" PARENT_SCOPE)
  set(sel_items "${items}" PARENT_SCOPE)
  set(opt_origin "${variable}" PARENT_SCOPE)
endfunction()

# Plans the request of <id>, in the caller's scope, with the compiler that CMake has or would find.
# A plan made earlier from the same facts is kept.
macro(_gencode_plan_selection id)
  _gencode_compiler("")
  if(error STREQUAL "")
    set(facts "${cc_label} ${sel_input} ${CMAKE_CROSSCOMPILING}")
    if(NOT facts STREQUAL sel_planned)
      set(fallback "")
      if(sel_input MATCHES "\\|project\\|[^|]*$")
        set(fallback "${sel_fallback}")
      endif()
      _gencode_resolve("${sel_items}" "${fallback}")
    endif()
  endif()
  if(error STREQUAL "" AND NOT facts STREQUAL sel_planned)
    set(sel_planned "${facts}")
    _gencode_compiler_variables(names)
    list(
      APPEND names
      plan_items
      plan_images
      plan_rows
      plan_notes
      plan_warnings
      plan_lost
    )
    _gencode_save(${id} sel_planned ${names})
  endif()
endmacro()

# Prints the plan, the input that won and those passed over.
function(_gencode_print_selection)
  string(REGEX MATCH "^[^|]*" source "${sel_input}")
  _gencode_message(STATUS "${cc_label}, request from ${source}")
  _gencode_plan_by_gpu(records)
  _gencode_columns(lines "  " "${records}")
  foreach(input IN LISTS sel_passed)
    _gencode_unpack(input source variable origin text)
    string(REGEX REPLACE "[\r\n]+" " " text "${text}")
    list(APPEND lines "  passed over: ${source} (${text})")
  endforeach()
  _gencode_print_lines("${lines}")
  _gencode_print_remarks()
endfunction()

# Makes the plan of the selection <id> final: resolves, prints and saves it, or stops the configure.
function(_gencode_settle id)
  _gencode_load(${id})
  if(sel_settled)
    return()
  endif()
  _gencode_plan_selection(${id})
  _gencode_raise()
  _gencode_warn_of_nvcc_environment()
  if(CMAKE_CUDA_COMPILER_VERSION AND NOT CMAKE_CUDA_COMPILER_VERSION VERSION_EQUAL cc_version)
    set(warning "The compiler was ${CMAKE_CUDA_COMPILER_VERSION} when this build folder was made,")
    string(APPEND warning " and is now ${cc_label}. The plan is for the new one, but CMake")
    list(APPEND plan_warnings "${warning} keeps the old one's paths: start a fresh build folder.")
  endif()
  _gencode_print_selection()
  _gencode_remember_input("${sel_input}")
  _gencode_escape(path "${cc_path}")
  if(path STREQUAL cc_path AND IS_ABSOLUTE "${path}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  endif()
  set(sel_settled TRUE)
  _gencode_save(${id} sel_settled plan_warnings)
endfunction()

# Sets the input <variable> in the project's scope, and notes that the value is ours.
function(_gencode_set_input_variable id variable value)
  _gencode_set_outside(${variable} "${value}")
  string(MD5 mark "${variable}=${value}")
  set_property(GLOBAL APPEND PROPERTY _gencode_${id}/sel_marks ${mark})
endfunction()

# Sets GENCODE_* in the project's scope from plan_images.
function(_gencode_publish_results id)
  _gencode_set_results(GENCODE ${cc_id} "${plan_images}")
  foreach(name IN ITEMS ARCHITECTURES FLAGS TORCH_LIST CAPABILITIES)
    _gencode_set_outside(GENCODE_${name} "${GENCODE_${name}}")
  endforeach()
  # The project may pass this one on to Torch.
  string(MD5 mark "TORCH_CUDA_ARCH_LIST=${GENCODE_TORCH_LIST}")
  set_property(GLOBAL APPEND PROPERTY _gencode_${id}/sel_marks ${mark})
  if(sel_inject)
    # find_package(Torch) heeds nothing else, and some builds of it refuse suffixes.
    string(REGEX REPLACE "[af]-" "-" plain "${plan_images}")
    _gencode_torch_list(plain "${plain}")
    _gencode_set_input_variable(${id} TORCH_CUDA_ARCH_LIST "${plain}")
  endif()
endfunction()

# Puts the final plan of <id> into the project's scope, with the archs <added> after it.
function(_gencode_apply_selection id added)
  _gencode_settle(${id})
  _gencode_load(${id})
  _gencode_publish_results(${id})
  _gencode_cmake_value(value ${cc_id} "${plan_images}")
  list(APPEND value ${added})
  _gencode_set_input_variable(${id} CMAKE_CUDA_ARCHITECTURES "${value}")
endfunction()

# Makes a new selection in this directory from arg_*, and sets <out> to its id.
function(_gencode_new_selection out inject)
  string(MD5 id "${CMAKE_CURRENT_BINARY_DIR}")
  set(id selection_${id})
  set(sel_dir "${CMAKE_CURRENT_SOURCE_DIR}")
  _gencode_escape(sel_folders "${CMAKE_CURRENT_BINARY_DIR}")
  set(sel_inject ${inject})
  set(sel_settled FALSE)
  set(sel_planned "")
  set(sel_items "")
  foreach(option IN ITEMS SUFFIX MINIMAL STRICT)
    if(DEFINED GENCODE_${option} AND NOT GENCODE_${option} STREQUAL "")
      set(arg_${option} "${GENCODE_${option}}")
    endif()
  endforeach()
  _gencode_read_options("")
  _gencode_raise()
  _gencode_escape(sel_default "${arg_DEFAULT}")
  _gencode_parse_fallback(sel_fallback "${arg_FALLBACK}")
  _gencode_raise()
  _gencode_choose_request()
  _gencode_raise()
  _gencode_save(
    ${id} ${sel_names} opt_suffix opt_minimal opt_strict opt_ptx_only opt_constraints opt_origin
  )
  set_property(DIRECTORY PROPERTY _GENCODE_OWN_SELECTION ${id})
  set_property(GLOBAL APPEND PROPERTY _gencode_selections ${id})
  set(${out} ${id} PARENT_SCOPE)
endfunction()

# Sets <out> to whether this directory takes over the selection in sel_*: it is a parent's, and
# nobody has made another request since.
function(_gencode_inherits out)
  set(${out} FALSE PARENT_SCOPE)
  if(NOT sel_dir STREQUAL "" AND NOT sel_dir STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    _gencode_builder_inputs(inputs)
    list(APPEND inputs "${sel_input}")
    list(GET inputs 0 strongest)
    if(strongest STREQUAL sel_input)
      set(${out} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

# The work of gencode_select and of injection. Reads arg_*, and queues the variables to set.
function(_gencode_select inject)
  _gencode_load_builder_table()
  _gencode_raise()
  _gencode_clear_selection()
  set(id "${_GENCODE_SELECTION}")
  _gencode_load("${id}")
  _gencode_inherits(inherits)
  if(inherits)
    _gencode_escape(folder "${CMAKE_CURRENT_BINARY_DIR}")
    set_property(GLOBAL APPEND PROPERTY _gencode_${id}/sel_folders "${folder}")
    _gencode_escape(parent "${sel_dir}")
    _gencode_message(STATUS "this directory inherits the selection of ${parent}")
  else()
    _gencode_new_selection(id ${inject})
  endif()
  _gencode_set_outside(_GENCODE_SELECTION ${id})
  _gencode_strip_arch_flags(${id})
  if(CMAKE_CUDA_COMPILER_LOADED OR CMAKE_SCRIPT_MODE_FILE)
    _gencode_apply_selection(${id} "")
  else()
    _gencode_await_cuda(${id})
  endif()
  _gencode_schedule_finish(${id})
endfunction()
