# A selection made before CUDA is enabled.
#
# The compiler is not certain until then, so the project is shown the plan for the likely one.
# CMake's identification of the compiler refuses suffixes on some versions, so it alone is handed a
# placeholder. rules_hook.cmake then sets the real value from inside enable_language(), once the
# compiler is known and before it is tested.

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
    _gencode_named_gpus(gpus "${selection_items}" "")
    set(numbers OFF)
    if(error STREQUAL "")
      _gencode_numbers_of_gpus(numbers "${gpus}")
    endif()
    _gencode_show(${selection} "${numbers}" "")
  endif()
  _gencode_restart_watch(${placeholder})
endfunction()

# Has CMake's variable <hook> include our <file> of modules/ in place of the user's, which <own>
# then names.
function(_gencode_chain hook file own)
  _gencode_variable(users ${hook})
  _gencode_root(root)
  if(NOT users MATCHES "/modules/[a-z]+/(project|rules)_hook\\.cmake$")
    _gencode_set_outside(${own} "${users}")
  endif()
  _gencode_set_outside(${hook} "${root}/modules/${file}")
endfunction()

# Caches CUDAARCHS as CMake would while it first enables CUDA, which we hide it from. Else there is
# no entry, for one would switch off every default "if not defined" outside the <selection>. Only an
# injected one, which has no outside, gets OFF to that end.
function(_gencode_cache_automatic_architectures selection)
  _gencode_get(${selection} inject input)
  _gencode_unpack_input(selection_input)
  if(selection_inject AND input_variable STREQUAL "CMAKE_CUDA_ARCHITECTURES")
    # The request may itself be such a default.
    return()
  endif()
  _gencode_cuda_was_enabled(enabled)
  _gencode_environment(value CUDAARCHS)
  if(
    enabled
    OR NOT "${value};" MATCHES "^(([0-9]+[af]?(-real|-virtual)?;)+|all;|all-major;|native;)$"
  )
    set(value OFF)
  endif()
  if(NOT DEFINED CACHE{CMAKE_CUDA_ARCHITECTURES} AND (value OR selection_inject))
    _gencode_cache_as_cmake("${value}")
    set(_GENCODE_CACHED_ARCHITECTURES "automatic=${value}" CACHE INTERNAL "")
  endif()
endfunction()

# Prepares this scope for enable_language(CUDA) under <selection>.
function(_gencode_await_cuda selection)
  _gencode_show_early(${selection})
  _gencode_keep_hidden(CMAKE_CUDA_ARCHITECTURES)
  if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
    _gencode_default_for_other_targets()
  endif()
  if(CMAKE_SYSTEM_LOADED)
    _gencode_cache_automatic_architectures(${selection})
  endif()
  # CMake would judge CUDAARCHS, and under old policies drop our value for it.
  if(DEFINED ENV{CUDAARCHS})
    _gencode_hide_environment(CUDAARCHS)
  endif()
  _gencode_chain(CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA project/rules_hook.cmake _GENCODE_USER_RULES)
  if(NOT CMAKE_SYSTEM_LOADED)
    _gencode_chain(CMAKE_PROJECT_INCLUDE project/project_hook.cmake _GENCODE_USER_INCLUDE)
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
  _gencode_cache_automatic_architectures(${selection})
endfunction()

# Called by project_hook.cmake at the end of project().
function(_gencode_project_started)
  _gencode_begin()
  if(_GENCODE_USER_INCLUDE STREQUAL "" AND DEFINED CACHE{CMAKE_PROJECT_INCLUDE})
    # A toolchain file has cached it, behind ours.
    set(_GENCODE_USER_INCLUDE "$CACHE{CMAKE_PROJECT_INCLUDE}")
    _gencode_set_outside(_GENCODE_USER_INCLUDE "${_GENCODE_USER_INCLUDE}")
  endif()
  if(_GENCODE_USER_INCLUDE STREQUAL "")
    # Up to 3.28, CMake takes an empty value for the name of a file.
    unset(CMAKE_PROJECT_INCLUDE PARENT_SCOPE)
  else()
    _gencode_set_outside(CMAKE_PROJECT_INCLUDE "${_GENCODE_USER_INCLUDE}")
  endif()
  if(_GENCODE_BEFORE_PROJECT AND NOT CMAKE_CUDA_COMPILER_LOADED)
    _gencode_choose_after_project(${_GENCODE_SELECTION})
    _gencode_show_early(${_GENCODE_SELECTION})
  endif()
  _gencode_set_outside(_GENCODE_BEFORE_PROJECT FALSE)
  _gencode_save_choices()
  _gencode_flush_outside()
endfunction()

# Called first by rules_hook.cmake: takes the placeholder back.
function(_gencode_cuda_identified)
  _gencode_begin()
  _gencode_release_placeholder(held)
  if(held MATCHES "^=(.*)")
    set(CMAKE_CUDA_ARCHITECTURES "${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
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
    _gencode_file_that_accessed(file readers "${words}")
    _gencode_numbers(numbers "${words}")
    if(NOT numbers STREQUAL final AND NOT file STREQUAL "")
      _gencode_escape(file "${file}")
      list(JOIN final " " right)
      set(
        text "${file} read CMAKE_CUDA_ARCHITECTURES as \"${words}\" before the compiler was known,"
      )
      string(
        APPEND text " and the plan is for ${right}.\n  What it made of that may be wrong. Name"
      )
      _gencode_message(WARNING "${text} the compiler in CMAKE_CUDA_COMPILER, and the GPUs by name.")
    endif()
  endforeach()
endfunction()

# Sets <out> to what the project has done to the archs that <selection> showed it: kept, added (to)
# or replaced. Sets <out>_added to what it added.
function(_gencode_change_to_shown out selection)
  _gencode_get(${selection} shown)
  _gencode_was_written_unread(is_unread)
  list(GET selection_shown -1 words)
  string(REPLACE ";" " " value " ${CMAKE_CUDA_ARCHITECTURES} ")
  string(REPLACE " ${words} " " " rest "${value}")
  string(REGEX MATCHALL "[^ ]+" added "${rest}")
  set(${out}_added "" PARENT_SCOPE)
  if(rest STREQUAL value OR (is_unread AND NOT added STREQUAL ""))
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
  _gencode_change_to_shown(change ${selection})
  set(apply TRUE)
  if(change STREQUAL "replaced" AND NOT selection_inject)
    # A subdirectory's own choice stands, as it would had CUDA been enabled first.
    string(COMPARE EQUAL "${selection_dir}" "${CMAKE_CURRENT_SOURCE_DIR}" apply)
  endif()
  if(NOT selection_settled AND apply AND NOT change STREQUAL "added")
    _gencode_choose_request(${selection})
    _gencode_raise()
  endif()
  _gencode_save_choices()
  _gencode_settle(${selection})
  if(apply)
    if(NOT selection_settled)
      _gencode_warn_of_early_reads(${selection} "${selection_shown}")
    endif()
    _gencode_publish(${selection} "${change_added}")
  endif()
  _gencode_strip_arch_flags(${selection})
  _gencode_variable(forwarded CMAKE_TRY_COMPILE_PLATFORM_VARIABLES)
  list(APPEND forwarded _GENCODE_USER_RULES)
  _gencode_set_outside(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES "${forwarded}")
  _gencode_flush_outside()
endfunction()
