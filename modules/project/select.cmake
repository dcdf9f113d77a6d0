# The work of gencode_select and of injection, and the watches that keep a selection in force.

# A variable_watch callback: find_package(Torch) has set CMAKE_CUDA_ARCHITECTURES to OFF, and added
# flags of its own.
function(_gencode_watch_torch variable access value)
  if(NOT access MATCHES "MODIFIED" OR NOT value OR NOT DEFINED _GENCODE_SELECTION)
    return()
  endif()
  _gencode_begin()
  _gencode_get(${_GENCODE_SELECTION} settled inject)
  if(selection_settled AND NOT _GENCODE_SHOW_NUMBERS)
    _gencode_strip_arch_flags(${_GENCODE_SELECTION})
    if(NOT CMAKE_CUDA_ARCHITECTURES)
      _gencode_publish(${_GENCODE_SELECTION} "")
    endif()
  endif()
  _gencode_flush_outside()
endfunction()

# Runs at the end of a directory that has targets, where its variables can still be set.
function(_gencode_end_directory)
  if(DEFINED _GENCODE_SELECTION)
    _gencode_begin()
    _gencode_strip_compiler_arguments()
    _gencode_notify(${_GENCODE_SELECTION} on_directory)
    _gencode_flush_outside()
  endif()
endfunction()

# A variable_watch callback for each new target.
function(_gencode_watch_targets)
  _gencode_property(deferred DIRECTORY PROPERTY _GENCODE_DEFERRED)
  _gencode_global(finished finished)
  if(NOT deferred AND NOT finished)
    set_property(DIRECTORY PROPERTY _GENCODE_DEFERRED TRUE)
    cmake_language(DEFER CALL _gencode_end_directory)
  endif()
endfunction()

# Sets the watches, and arranges for _gencode_finish to run. Only the first call does anything.
function(_gencode_start_watching)
  _gencode_global(watching watching)
  if(watching)
    return()
  endif()
  set_property(GLOBAL PROPERTY _gencode_watching TRUE)
  variable_watch(CMAKE_CUDA_ARCHITECTURES _gencode_watch_architectures)
  variable_watch(Torch_FOUND _gencode_watch_torch)
  variable_watch(Caffe2_FOUND _gencode_watch_torch)
  _gencode_watch_failed_identification(_gencode_explain_identification)
  _gencode_watch_new_targets(_gencode_watch_targets)
  # Deferred twice, to come after what the project defers.
  cmake_language(
    DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL cmake_language
    DEFER
    CALL _gencode_finish
  )
endfunction()

# Selects in this directory, and queues the variables to set. <selection> is a new value with the
# project's arguments, and <suffix> and <switches> are its options.
function(_gencode_select selection suffix switches)
  _gencode_next_call(selection_call)
  _gencode_variable(outer _GENCODE_SELECTION)
  _gencode_inherits(inherits "${outer}" ${selection_call})
  if(inherits)
    set(selection ${outer})
    _gencode_escape(folder "${CMAKE_CURRENT_BINARY_DIR}")
    _gencode_append(${selection} folders "${folder}")
    _gencode_get(${selection} dir)
    _gencode_escape(parent "${selection_dir}")
    _gencode_message(STATUS "this directory inherits the selection of ${parent}")
  else()
    _gencode_builders_options(selection_options "${suffix}" "${switches}" ${selection_call})
    _gencode_raise()
    _gencode_put(${selection} call options)
    _gencode_start_selection(${selection} "${outer}")
  endif()
  _gencode_set_outside(_GENCODE_SELECTION ${selection})
  _gencode_set_outside(_GENCODE_SHOW_NUMBERS "${_GENCODE_SHOW_NUMBERS}")
  _gencode_save_choices()
  _gencode_strip_arch_flags(${selection})
  if(CMAKE_CUDA_COMPILER_LOADED OR CMAKE_SCRIPT_MODE_FILE)
    _gencode_settle(${selection})
    _gencode_publish(${selection} "")
  else()
    _gencode_await_cuda(${selection})
  endif()
  if(CMAKE_SCRIPT_MODE_FILE)
    # A script has no end to wait for, and no targets.
    _gencode_write_summary(${selection})
  else()
    _gencode_start_watching()
    _gencode_watch_targets()
  endif()
endfunction()
