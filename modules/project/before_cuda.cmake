# A selection made before CUDA is enabled.
#
# Enabling CUDA refuses suffixes on some CMake versions, and the compiler is not certain until
# then. So CMake gets a placeholder, and rules_hook.cmake sets the real value from inside
# enable_language(), once the compiler is known and before it is tested.
include_guard(GLOBAL)

# Sets <out> to a value that CMake accepts while it enables CUDA. It is as near to the likely
# <images> as may be, for projects that read it. Its first entry comes again at the end, which
# tells it from any value of the project's.
function(_gencode_placeholder out images)
  if(images STREQUAL "" OR CMAKE_VERSION VERSION_LESS 3.24)
    # These versions also compile for each entry, with a compiler that we may have guessed wrong.
    set(value 75-real)
    if(NOT images STREQUAL "" AND NOT 75 IN_LIST cc_archs)
      list(GET cc_archs 0 value)
    endif()
  else()
    string(REGEX REPLACE "[af]-" "-" value "${images}")
    list(REMOVE_DUPLICATES value)
  endif()
  list(GET value 0 first)
  set(${out} "${value};${first}" PARENT_SCOPE)
endfunction()

# Prepares this scope for enable_language(CUDA) under the selection <id>.
function(_gencode_await_cuda id)
  _gencode_load(${id})
  # A first plan, for the compiler that CMake is likely to find. Its errors wait for the real one.
  if(NOT sel_settled AND (CMAKE_SYSTEM_LOADED OR NOT CMAKE_TOOLCHAIN_FILE))
    _gencode_plan_selection(${id})
  elseif(NOT sel_settled)
    set(error "the toolchain file may name the compiler")
  endif()
  if(NOT error STREQUAL "")
    set(plan_images "")
    set(error "")
  endif()
  if(NOT plan_images STREQUAL "")
    _gencode_publish_results(${id})
  endif()
  _gencode_placeholder(placeholder "${plan_images}")
  _gencode_set_input_variable(${id} CMAKE_CUDA_ARCHITECTURES "${placeholder}")
  string(REPLACE ";" " " placeholder "${placeholder}")
  set_property(GLOBAL APPEND PROPERTY _gencode_${id}/sel_placeholders "${placeholder}")

  _gencode_cache_automatic_architectures()
  # CMake would judge CUDAARCHS, and under old policies drop the placeholder for it.
  if(DEFINED ENV{CUDAARCHS})
    set_property(GLOBAL PROPERTY _gencode_hidden_CUDAARCHS "$ENV{CUDAARCHS}")
    unset(ENV{CUDAARCHS})
  endif()
  set(rules "${CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA}")
  if(NOT rules MATCHES "/project/rules_hook\\.cmake$")
    _gencode_set_outside(_GENCODE_USER_RULES "${rules}")
    set(hook "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/rules_hook.cmake")
    _gencode_set_outside(CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA "${hook}")
  endif()
endfunction()

# Called by rules_hook.cmake, in the scope that enables CUDA.
function(_gencode_cuda_enabled)
  _gencode_begin()
  _gencode_environment(archs CUDAARCHS)
  if(NOT archs STREQUAL "")
    set(ENV{CUDAARCHS} "${archs}")
  endif()
  set(id "${_GENCODE_SELECTION}")
  _gencode_clear_selection()
  _gencode_load(${id})

  # Has the project added to the placeholder since, or replaced it?
  string(REPLACE ";" " " value " ${CMAKE_CUDA_ARCHITECTURES} ")
  set(added "${value}")
  foreach(placeholder IN LISTS sel_placeholders)
    string(REPLACE " ${placeholder} " " " added "${added}")
  endforeach()
  set(apply TRUE)
  if(added STREQUAL value)
    set(added "")
    if(NOT sel_dir STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT sel_inject)
      # A subdirectory's own choice, as it would be had CUDA been enabled first.
      set(apply FALSE)
    endif()
  endif()
  string(REGEX MATCHALL "[^ ]+" added "${added}")

  # A toolchain file, read by project(), may have brought inputs of its own.
  if(NOT sel_settled AND apply AND added STREQUAL "")
    _gencode_choose_request()
    _gencode_raise()
    _gencode_save(${id} sel_input sel_passed sel_items opt_origin)
  endif()
  _gencode_settle(${id})
  if(apply)
    _gencode_apply_selection(${id} "${added}")
  endif()
  _gencode_strip_arch_flags(${id})
  set(forwarded ${CMAKE_TRY_COMPILE_PLATFORM_VARIABLES} _GENCODE_USER_RULES)
  _gencode_set_outside(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES "${forwarded}")
  _gencode_flush_outside()
endfunction()
