# clang as the CUDA compiler. It builds what both its driver and its toolkit accept.

# Sets <out> to clang's <arguments> plus the toolkit that CMake or the user has chosen, if any.
function(_gencode_clang_arguments out arguments)
  foreach(
    root IN ITEMS "${CMAKE_CUDA_COMPILER_LIBRARY_ROOT}" "${CUDAToolkit_ROOT}"
    "$ENV{CUDAToolkit_ROOT}" "$ENV{CUDA_PATH}"
  )
    if(NOT root STREQUAL "" AND NOT arguments MATCHES "--cuda-path")
      list(APPEND arguments "--cuda-path=${root}")
    endif()
  endforeach()
  set(${out} "${arguments}" PARENT_SCOPE)
endfunction()

# Sets <out> to those of <archs> that clang's driver accepts, and <out>_jobs to the commands that
# it would run for them. The driver names only the first arch that it has never heard of.
function(_gencode_clang_accepts out path arguments archs)
  set(jobs "")
  while(NOT archs STREQUAL "")
    list(TRANSFORM archs PREPEND --cuda-gpu-arch=sm_ OUTPUT_VARIABLE flags)
    execute_process(
      COMMAND
        "${path}" ${arguments} "-###" -x cuda -c "${CMAKE_CURRENT_FUNCTION_LIST_FILE}" ${flags}
      OUTPUT_VARIABLE jobs
      ERROR_VARIABLE jobs
    )
    _gencode_escape(text "${jobs}")
    string(
      REGEX MATCHALL "error: [^\n%]*(architecture:|GPU arch|for) sm_[0-9af]+" refused "${text}"
    )
    list(TRANSFORM refused REPLACE ".* sm_" "")
    set(before "${archs}")
    list(REMOVE_ITEM archs ${refused} "")
    if(archs STREQUAL before OR text MATCHES "cannot find CUDA installation")
      break()
    endif()
  endwhile()
  set(${out} "${archs}" PARENT_SCOPE)
  set(${out}_jobs "${jobs}" PARENT_SCOPE)
endfunction()

# Sets <out> to clang <version> at <path>, by asking its back end, its driver and its assembler.
function(_gencode_ask_clang out path own_arguments version)
  _gencode_clang_arguments(arguments "${own_arguments}")
  execute_process(
    COMMAND "${path}" ${own_arguments} --target=nvptx64 -print-supported-cpus
    OUTPUT_VARIABLE cpus
    ERROR_VARIABLE cpus
  )
  string(REGEX MATCHALL "sm_[0-9]+[af]?" cpus "${cpus}")
  string(REPLACE "sm_" "" cpus "${cpus}")
  _gencode_clang_accepts(accepted "${path}" "${arguments}" "${cpus}")

  set(banner "")
  if(NOT accepted_jobs MATCHES "error: " AND accepted_jobs MATCHES "\n \"([^\"]*ptxas(\\.exe)?)\"")
    set(assembler "${CMAKE_MATCH_1}")
    execute_process(COMMAND "${assembler}" --version OUTPUT_VARIABLE banner ERROR_QUIET)
  endif()
  if(NOT banner MATCHES "release ([0-9]+\\.[0-9]+)")
    _gencode_escape(shown "${path}")
    _gencode_fail(
      "clang ${version} (${shown}) finds no CUDA toolkit that it can use.\n  Set "
      "CUDAToolkit_ROOT to a folder with bin/ptxas, include and nvvm/libdevice."
    )
    _gencode_return_on_error()
  endif()
  set(toolkit "${CMAKE_MATCH_1}")
  _gencode_archs_in_help(assembles "${assembler}")
  set(archs "")
  foreach(arch IN LISTS assembles)
    if(arch IN_LIST accepted)
      list(APPEND archs ${arch})
    endif()
  endforeach()
  _gencode_new_nvcc(nvcc "" ${toolkit} "${assembles}" "${assembler}")
  _gencode_new_clang(compiler "${path}" ${version} "${archs}" ${nvcc})
  set(${out} ${compiler} PARENT_SCOPE)
endfunction()
