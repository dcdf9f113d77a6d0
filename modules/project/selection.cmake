# A selection: the request and plan in force for a directory and those below it, where the variable
# _GENCODE_SELECTION names it. It is a value with these fields.
#
#   dir, folders      its source directory; the binary directories that get gencode.json
#   call              its name in the build folder's cache; see cache.cmake
#   inject            whether GencodeInject.cmake made it
#   default           the project's DEFAULT (escaped)
#   fallback          the items of its FALLBACK
#   supports          its SUPPORTS (escaped)
#   ignore            the variables of its IGNORE
#   options           how to plan
#   input, passed     the input that won, and those passed over
#   items             the parsed request
#   plan, planned     the latest plan, or ""; and the facts from which it was made
#   settled           whether that plan is final and printed
#   shown             each value that we gave CMAKE_CUDA_ARCHITECTURES, with spaces for ;
#   marks             see inputs.cmake
#   narrowed          by a hash of the conditions, the plans of targets and groups
_gencode_declare(
  selection "dir;folders;call;inject;default;fallback;supports;ignore;options;input;passed;items"
  "plan;planned;settled;shown;marks;narrowed"
)

# Sets <out> to the selection that is in force at the end of the source directory <dir>, or now if
# that is still being read; "" if there is none.
function(_gencode_selection_of out dir)
  get_directory_property(selection DIRECTORY "${dir}" DEFINITION _GENCODE_SELECTION)
  # A call inside a function leaves no variable behind.
  _gencode_property(own DIRECTORY "${dir}" PROPERTY _GENCODE_OWN_SELECTION)
  if(NOT own STREQUAL "")
    set(selection ${own})
  endif()
  set(${out} "${selection}" PARENT_SCOPE)
endfunction()

# Chooses and parses the request of <selection>.
function(_gencode_choose_request selection)
  _gencode_get(${selection} call marks input items default ignore options)
  _gencode_builder_inputs(inputs ${selection_call} "${selection_marks}" "${selection_input}")
  _gencode_without_ignored(inputs "${inputs}" "${selection_ignore}")
  _gencode_unescape(default "${selection_default}")
  _gencode_add_input(inputs "the project's DEFAULT" DEFAULT project "${default}")
  if(inputs STREQUAL "")
    _gencode_add_input(inputs "the default, native" "the default request" project native)
  endif()
  list(POP_FRONT inputs input)
  _gencode_unpack_input(input)
  if(NOT input STREQUAL selection_input)
    _gencode_unescape(text "${input_text}")
    _gencode_parse_required(selection_items "${text}" "${input_variable}")
  endif()
  if(NOT error STREQUAL "")
    set(error "${error}\n  The request came from ${input_source}." PARENT_SCOPE)
    return()
  endif()
  set(selection_input "${input}")
  _gencode_without_own_inputs(selection_passed "${inputs}")
  _gencode_put(${selection} input passed items)
  set(options_origin "${input_variable}")
  _gencode_put(${selection_options} origin)
endfunction()

# Plans the request of <selection> with the compiler that CMake has or would find.
function(_gencode_plan_selection selection)
  _gencode_get(${selection} input items fallback supports options planned)
  _gencode_compiler(compiler "")
  _gencode_return_on_error()
  set(facts "${compiler} ${selection_input} ${CMAKE_CROSSCOMPILING}")
  if(facts STREQUAL selection_planned)
    return()
  endif()
  _gencode_unpack_input(selection_input)
  _gencode_copy(options ${selection_options})
  if(input_origin STREQUAL "project")
    set(options_keeps_exact FALSE)
    _gencode_put(${options} keeps_exact)
  else()
    set(selection_fallback "")
  endif()
  _gencode_unescape(supports "${selection_supports}")
  _gencode_constrain(${options} "${supports}" "" "" ${compiler})
  _gencode_return_on_error()
  _gencode_resolve(
    selection_plan "${selection_items}" "${selection_fallback}" ${compiler} ${options}
  )
  _gencode_return_on_error()
  _gencode_refuse_empty_plan("This project's code" ${selection_plan})
  _gencode_return_on_error()
  set(selection_planned "${facts}")
  _gencode_put(${selection} plan planned)
endfunction()

# Prints the plan of <selection>, the input that won and those passed over.
function(_gencode_print_selection selection)
  _gencode_get(${selection} plan input passed)
  _gencode_get(${selection_plan} compiler)
  _gencode_get(${plan_compiler} label)
  _gencode_unpack_input(selection_input)
  _gencode_message(STATUS "${compiler_label}, request from ${input_source}")
  _gencode_plan_by_gpu(rows ${selection_plan})
  set(table "")
  foreach(row IN LISTS rows)
    _gencode_unpack_row(row)
    _gencode_add_line(table "${row_label}" ${row_shown} "${row_image}" "${row_why}")
  endforeach()
  _gencode_columns(lines "  " "${table}")
  foreach(input IN LISTS selection_passed)
    _gencode_unpack_input(input)
    string(REGEX REPLACE "[\r\n]+" " " text "${input_text}")
    list(APPEND lines "  passed over: ${input_source} (${text})")
  endforeach()
  _gencode_unpack_input(selection_input)
  if(input_origin STREQUAL "remembered")
    _gencode_escape(folder "${CMAKE_BINARY_DIR}")
    set(command "cmake -U GENCODE_REMEMBERED \"${folder}\"")
    list(APPEND lines "  ${input_variable} is no longer set. To forget it: ${command}")
  endif()
  _gencode_print_lines("${lines}")
  _gencode_lost_phrase(lost ${selection_plan})
  if(NOT lost STREQUAL "")
    _gencode_message(WARNING "This project's SUPPORTS leaves out ${lost}.")
  endif()
  _gencode_print_remarks(${selection_plan})
endfunction()

# Makes the plan of <selection> final: resolves and prints it, or stops the configure.
function(_gencode_settle selection)
  _gencode_get(${selection} settled)
  if(selection_settled)
    return()
  endif()
  _gencode_plan_selection(${selection})
  _gencode_raise()
  _gencode_get(${selection} plan input)
  _gencode_get(${selection_plan} compiler)
  _gencode_get(${plan_compiler} version label path)
  _gencode_warn_of_nvcc_environment(${selection_plan})
  _gencode_incoming_compiler(incoming)
  set(known "${CMAKE_CUDA_COMPILER_VERSION}")
  if(known AND NOT known VERSION_EQUAL compiler_version AND incoming STREQUAL "")
    set(warning "The compiler was ${known} when this build folder was made, and is now")
    string(
      APPEND warning " ${compiler_label}. The plan is for the new one, but CMake keeps the old"
    )
    _gencode_append(
      ${selection_plan} warnings "${warning} one's paths: start a fresh build folder."
    )
  endif()
  _gencode_get(${selection} inject)
  if(NOT selection_inject)
    # (An injected one is printed at the end, since the project may yet select for itself.)
    _gencode_print_selection(${selection})
  endif()
  _gencode_remember_input("${selection_input}")
  _gencode_depend_on("${compiler_path}")
  set(selection_settled TRUE)
  _gencode_put(${selection} settled)
endfunction()

# Sets the input <variable> in the project's scope, and notes that the value is ours.
function(_gencode_set_input_variable selection variable value)
  _gencode_set_outside(${variable} "${value}")
  _gencode_note_own_value("${value}")
  _gencode_mark(mark ${variable} "${value}")
  _gencode_append(${selection} marks ${mark})
endfunction()

# Sets <out> to what a project is shown of the plan of <selection>: the plan itself, or for one that
# does not know Gencode, bare numbers. Projects do arithmetic on those, and match them.
function(_gencode_shown_value out selection)
  _gencode_get(${selection} plan)
  _gencode_get(${selection_plan} images compiler)
  if(_GENCODE_SHOW_NUMBERS)
    _gencode_numbers(value "${plan_images}")
  else()
    _gencode_cmake_value(value "${plan_images}" ${plan_compiler})
  endif()
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# Puts <value>, and after it the archs <added>, into the project's CMAKE_CUDA_ARCHITECTURES.
function(_gencode_show selection value added)
  string(REPLACE ";" " " words "${value}")
  _gencode_append(${selection} shown "${words}")
  list(APPEND value ${added})
  _gencode_set_input_variable(${selection} CMAKE_CUDA_ARCHITECTURES "${value}")
endfunction()

# Puts the plan of <selection> into the project's scope, with the archs <added> after it.
function(_gencode_publish selection added)
  _gencode_get(${selection} plan)
  _gencode_results(result ${selection_plan})
  foreach(name IN ITEMS ARCHITECTURES FLAGS TORCH_LIST CAPABILITIES)
    _gencode_set_outside(GENCODE_${name} "${result_${name}}")
  endforeach()
  # The project may pass these on, to Torch or to a subproject.
  _gencode_mark(torch TORCH_CUDA_ARCH_LIST "${result_TORCH_LIST}")
  _gencode_mark(cmake CMAKE_CUDA_ARCHITECTURES "${result_ARCHITECTURES}")
  _gencode_append(${selection} marks ${torch} ${cmake})
  _gencode_shown_value(value ${selection})
  _gencode_show(${selection} "${value}" "${added}")
  if(_GENCODE_SHOW_NUMBERS)
    # find_package(Torch) heeds nothing else, and some builds of it refuse suffixes.
    _gencode_plain_images(plain "${result_ARCHITECTURES}")
    _gencode_torch_list(plain "${plain}")
    _gencode_set_input_variable(${selection} TORCH_CUDA_ARCH_LIST "${plain}")
  endif()
endfunction()

# Sets <out> to a name for the next call of gencode_select in this directory, the same in every run.
function(_gencode_next_call out)
  set_property(DIRECTORY APPEND_STRING PROPERTY _GENCODE_CALLS +)
  get_directory_property(calls _GENCODE_CALLS)
  file(RELATIVE_PATH folder "${CMAKE_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
  string(MD5 call "${folder}${calls}")
  string(SUBSTRING ${call} 0 8 call)
  set(${out} ${call} PARENT_SCOPE)
endfunction()

# Sets <out> to options with the user's <suffix>, <ptx> and the list <switches>, where the builder
# does not override them.
function(_gencode_builders_options out suffix ptx switches call)
  _gencode_builders_value(builders_ptx GENCODE_PTX ${call})
  if(builders_ptx STREQUAL "")
    list(APPEND switches keeps_exact)
  endif()
  foreach(option IN ITEMS suffix ptx)
    string(TOUPPER GENCODE_${option} name)
    _gencode_builders_value(value ${name} ${call})
    if(NOT value STREQUAL "")
      set(${option} "${value}")
    endif()
  endforeach()
  foreach(switch IN ITEMS minimal strict compress)
    string(TOUPPER GENCODE_${switch} name)
    _gencode_builders_value(value ${name} ${call})
    if(value)
      list(APPEND switches ${switch})
    elseif(NOT value STREQUAL "")
      list(REMOVE_ITEM switches ${switch})
    endif()
  endforeach()
  _gencode_new_options(options "" "${suffix}" "${ptx}" ${switches})
  _gencode_return_on_error()
  set(${out} ${options} PARENT_SCOPE)
endfunction()

# Starts <selection>, a new value that holds the project's arguments, in this directory. <outer> is
# the one in force so far, or "".
function(_gencode_start_selection selection outer)
  set(selection_marks "")
  set(selection_input "")
  set(selection_items "")
  if(NOT outer STREQUAL "")
    _gencode_get(${outer} marks input items)
  endif()
  set(selection_dir "${CMAKE_CURRENT_SOURCE_DIR}")
  _gencode_escape(selection_folders "${CMAKE_CURRENT_BINARY_DIR}")
  _gencode_put(${selection} dir folders marks input items)
  _gencode_choose_request(${selection})
  _gencode_raise()
  set_property(DIRECTORY PROPERTY _GENCODE_OWN_SELECTION ${selection})
  _gencode_the(configure)
  _gencode_append(${configure} selections ${selection})
endfunction()

# Sets <out> to whether this directory takes over <outer>: that is a parent's, and the <call> sees
# no other request, but in the variables to <ignore>.
function(_gencode_inherits out outer call ignore)
  set(${out} FALSE PARENT_SCOPE)
  if(outer STREQUAL "")
    return()
  endif()
  _gencode_get(${outer} dir input marks ignore)
  if(NOT selection_dir STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    _gencode_builder_inputs(inputs ${call} "${selection_marks}" "${selection_input}")
    _gencode_without_ignored(inputs "${inputs}" "${ignore};${selection_ignore}")
    list(APPEND inputs "${selection_input}")
    list(GET inputs 0 strongest)
    if(strongest STREQUAL selection_input)
      set(${out} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()
