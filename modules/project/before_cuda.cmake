# A selection made before CUDA is enabled.
#
# The compiler is not certain until then, so the project is shown the plan for the likely one.
# CMake's identification of the compiler refuses suffixes on some versions, so it alone is handed a
# placeholder. rules_hook.cmake then sets the real value from inside enable_language(), once the
# compiler is known and before it is tested.

# A variable_watch callback for CMAKE_CUDA_ARCHITECTURES. It notes what the project does with the
# variable, and gives CMake the placeholder.
function(
  _gencode_watch_architectures
  variable
  access
  value
  file
  stack
)
  if(_gencode_inside OR NOT DEFINED _GENCODE_SELECTION)
    return()
  endif()
  _gencode_is_identification(identification "${file}")
  _gencode_global(held held_architectures)
  _gencode_global(last last_access)
  if(identification AND held STREQUAL "" AND access STREQUAL "READ_ACCESS")
    set_property(GLOBAL PROPERTY _gencode_held_architectures "=${value}")
    _gencode_global(placeholder placeholder)
    set(CMAKE_CUDA_ARCHITECTURES ${placeholder} PARENT_SCOPE)
  elseif(NOT held STREQUAL "" OR file MATCHES "/Modules/(Compiler/|Internal/|CMake)[^/]*$")
    # CMake's own doing.
  elseif(access STREQUAL "READ_ACCESS")
    set_property(GLOBAL PROPERTY _gencode_last_access read)
    string(REPLACE ";" " " words "${value}")
    set_property(GLOBAL PROPERTY "_gencode_reader_of ${words}" "${file}")
  elseif(access MATCHES "MODIFIED")
    _gencode_global(ours "ours ${value}")
    if(NOT ours)
      set_property(GLOBAL PROPERTY _gencode_last_access "written after ${last}")
      set_property(GLOBAL PROPERTY "_gencode_writer_of ${value}" "${file}")
    endif()
  endif()
endfunction()

# A variable_watch callback: CMake is about to give up on the CUDA compiler, with a hundred lines of
# its output. If the host compiler is the cause, that is said instead.
function(_gencode_explain_identification variable access value)
  if(access STREQUAL "READ_ACCESS" AND value)
    _gencode_begin()
    _gencode_include(host host_compiler)
    _gencode_variable(host CMAKE_CUDA_HOST_COMPILER)
    _gencode_compiler(compiler "")
    if(error STREQUAL "")
      _gencode_host_compiler_fault(error ${compiler} "${host}")
      _gencode_raise()
    endif()
  endif()
endfunction()

# Shows the project as much of <selection> as can be known before the compiler is.
function(_gencode_show_early selection)
  _gencode_get(${selection} settled items)
  if(NOT selection_settled)
    _gencode_plan_selection(${selection})
  endif()
  _gencode_placeholder(placeholder)
  if(error STREQUAL "")
    _gencode_publish(${selection} "")
    _gencode_get(${selection} plan)
    _gencode_get(${selection_plan} compiler)
    _gencode_get(${plan_compiler} archs)
    if(NOT ";${compiler_archs};" MATCHES ";75;")
      list(GET compiler_archs 0 placeholder)
    endif()
  else()
    # The error waits for the real compiler.
    set(error "")
    _gencode_named_gpus(gpus "${selection_items}" "" "")
    set(numbers OFF)
    if(error STREQUAL "")
      _gencode_numbers_of_gpus(numbers "${gpus}")
    endif()
    _gencode_show(${selection} "${numbers}" "")
  endif()
  set_property(GLOBAL PROPERTY _gencode_placeholder ${placeholder})
  set_property(GLOBAL PROPERTY _gencode_last_access "")
endfunction()

# Has CMake's variable <hook> include our <file> in place of the user's, which <own> then names.
function(_gencode_chain hook file own)
  _gencode_variable(users ${hook})
  if(NOT users MATCHES "/project/${file}$")
    _gencode_set_outside(${own} "${users}")
    _gencode_set_outside(${hook} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${file}")
  endif()
endfunction()

# Prepares this scope for enable_language(CUDA) under <selection>.
function(_gencode_await_cuda selection)
  _gencode_show_early(${selection})
  _gencode_get(${selection} input)
  _gencode_unpack_input(selection_input)
  _gencode_keep_hidden(CMAKE_CUDA_ARCHITECTURES)
  if(NOT input_variable STREQUAL "CMAKE_CUDA_ARCHITECTURES" AND CMAKE_SYSTEM_LOADED)
    # (Not where the request may be a default "if not defined", which the entry would switch off.)
    _gencode_cache_automatic_architectures()
  endif()
  # CMake would judge CUDAARCHS, and under old policies drop our value for it.
  if(DEFINED ENV{CUDAARCHS})
    set_property(GLOBAL PROPERTY _gencode_hidden_CUDAARCHS "$ENV{CUDAARCHS}")
    unset(ENV{CUDAARCHS})
  endif()
  _gencode_chain(CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA rules_hook.cmake _GENCODE_USER_RULES)
  if(NOT CMAKE_SYSTEM_LOADED)
    _gencode_chain(CMAKE_PROJECT_INCLUDE project_hook.cmake _GENCODE_USER_INCLUDE)
    _gencode_set_outside(_GENCODE_BEFORE_PROJECT TRUE)
  endif()
endfunction()

# Chooses the request of <selection> again if project() has just read the toolchain file, which may
# have brought inputs of its own.
function(_gencode_choose_after_project selection)
  _gencode_get(${selection} call settled)
  if(NOT _GENCODE_BEFORE_PROJECT OR selection_settled)
    return()
  endif()
  _gencode_set_outside(_GENCODE_BEFORE_PROJECT FALSE)
  if(CMAKE_TOOLCHAIN_FILE)
    string(APPEND selection_call t)
    _gencode_put(${selection} call)
    _gencode_choose_request(${selection})
    _gencode_raise()
  endif()
  _gencode_get(${selection} input)
  _gencode_unpack_input(selection_input)
  if(NOT input_variable STREQUAL "CMAKE_CUDA_ARCHITECTURES")
    _gencode_cache_automatic_architectures()
  endif()
endfunction()

# Called by project_hook.cmake at the end of project().
function(_gencode_project_started)
  _gencode_begin()
  _gencode_set_outside(CMAKE_PROJECT_INCLUDE "${_GENCODE_USER_INCLUDE}")
  if(_GENCODE_BEFORE_PROJECT AND NOT CMAKE_CUDA_COMPILER_LOADED)
    _gencode_choose_after_project(${_GENCODE_SELECTION})
    _gencode_show_early(${_GENCODE_SELECTION})
  endif()
  _gencode_set_outside(_GENCODE_BEFORE_PROJECT FALSE)
  if(_GENCODE_SHOW_NUMBERS)
    _gencode_notify(${_GENCODE_SELECTION} on_project)
  endif()
  _gencode_save_choices()
  _gencode_flush_outside()
endfunction()

# Called first by rules_hook.cmake: takes the placeholder back.
function(_gencode_cuda_identified)
  _gencode_begin()
  _gencode_global(held held_architectures)
  if(held MATCHES "^=(.*)")
    set(CMAKE_CUDA_ARCHITECTURES "${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
  set_property(GLOBAL PROPERTY _gencode_held_architectures "")
  _gencode_environment(archs CUDAARCHS)
  if(NOT archs STREQUAL "")
    set(ENV{CUDAARCHS} "${archs}")
  endif()
endfunction()

# Warns if the project has read archs of <selection> that the final plan does not bear out.
function(_gencode_warn_of_early_reads selection shown)
  _gencode_get(${selection} plan)
  _gencode_get(${selection_plan} images)
  _gencode_numbers(final "${plan_images}")
  list(REMOVE_DUPLICATES shown)
  foreach(words IN LISTS shown)
    _gencode_global(file "reader_of ${words}")
    _gencode_numbers(numbers "${words}")
    if(NOT numbers STREQUAL final AND NOT file STREQUAL "")
      _gencode_escape(file "${file}")
      list(JOIN final " " right)
      set(
        text
        "${file} read CMAKE_CUDA_ARCHITECTURES as \"${words}\" before the compiler was known,"
      )
      string(
        APPEND text
        " and the plan is for ${right}.\n  What it made of that may be wrong. Name"
      )
      _gencode_message(WARNING "${text} the compiler in CMAKE_CUDA_COMPILER, and the GPUs by name.")
    endif()
  endforeach()
endfunction()

# Sets <out> to what the project has done to the archs that <selection> showed it: kept, added (to)
# or replaced. Sets <out>_added to what it added.
function(_gencode_fate_of_shown out selection)
  _gencode_get(${selection} shown)
  _gencode_global(last last_access)
  list(GET selection_shown -1 words)
  string(REPLACE ";" " " value " ${CMAKE_CUDA_ARCHITECTURES} ")
  string(REPLACE " ${words} " " " rest "${value}")
  string(REGEX MATCHALL "[^ ]+" added "${rest}")
  set(${out}_added "" PARENT_SCOPE)
  if(rest STREQUAL value OR (last STREQUAL "written after " AND NOT added STREQUAL ""))
    # A list of its own may hold our archs by chance, but then it has not read them.
    set(${out} replaced PARENT_SCOPE)
  elseif(added STREQUAL "")
    set(${out} kept PARENT_SCOPE)
  else()
    set(${out} added PARENT_SCOPE)
    set(${out}_added "${added}" PARENT_SCOPE)
  endif()
endfunction()

# Called last by rules_hook.cmake, in the scope that enables CUDA.
function(_gencode_cuda_enabled)
  _gencode_begin()
  set(selection ${_GENCODE_SELECTION})
  _gencode_get(${selection} dir inject settled shown)
  _gencode_choose_after_project(${selection})
  _gencode_fate_of_shown(fate ${selection})
  set(apply TRUE)
  if(fate STREQUAL "replaced" AND NOT selection_inject)
    # A subdirectory's own choice stands, as it would had CUDA been enabled first.
    string(COMPARE EQUAL "${selection_dir}" "${CMAKE_CURRENT_SOURCE_DIR}" apply)
  endif()
  if(NOT selection_settled AND apply AND NOT fate STREQUAL "added")
    _gencode_choose_request(${selection})
    _gencode_raise()
  endif()
  _gencode_save_choices()
  _gencode_settle(${selection})
  if(apply)
    if(NOT selection_settled)
      _gencode_warn_of_early_reads(${selection} "${selection_shown}")
    endif()
    _gencode_publish(${selection} "${fate_added}")
  endif()
  _gencode_strip_arch_flags(${selection})
  _gencode_variable(forwarded CMAKE_TRY_COMPILE_PLATFORM_VARIABLES)
  list(APPEND forwarded _GENCODE_USER_RULES)
  _gencode_set_outside(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES "${forwarded}")
  _gencode_flush_outside()
endfunction()
