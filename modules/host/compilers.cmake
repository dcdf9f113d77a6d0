# Finds out what a compiler can build.

# Sets <out> to the compiler at <path>, by running it.
function(_gencode_ask_compiler out path arguments)
  execute_process(
    COMMAND "${path}" ${arguments} --version
    OUTPUT_VARIABLE banner
    ERROR_VARIABLE banner
    RESULT_VARIABLE status
    TIMEOUT 60
  )
  _gencode_escape(shown "${path}")
  set(advice "Point CUDACXX or CMAKE_CUDA_COMPILER at nvcc or clang++.")
  if(NOT status MATCHES "^[0-9]+$")
    set(error "The CUDA compiler \"${shown}\" cannot be run: ${status}.\n  ${advice}")
  elseif(banner MATCHES "Cuda compiler driver.*release [0-9]+\\.[0-9]+, V([0-9.]+)")
    set(version "${CMAKE_MATCH_1}")
    _gencode_archs_in_help(archs "${path}" ${arguments})
    _gencode_program_beside(assembler ptxas "${path}")
    _gencode_new_nvcc(compiler "${path}" ${version} "${archs}" "${assembler}")
    if(archs STREQUAL "")
      set(error "nvcc ${version} (${shown}) lists no architectures in its --help.\n  ${advice}")
    endif()
  elseif(banner MATCHES "clang version ([0-9.]+)")
    _gencode_ask_clang(compiler "${path}" "${arguments}" "${CMAKE_MATCH_1}")
  else()
    string(STRIP "${banner}" banner)
    string(REGEX REPLACE "\n.*" "" banner "${banner}")
    _gencode_escape(banner "${banner}")
    set(error "\"${shown}\" is neither nvcc nor clang, the CUDA compilers that Gencode supports.")
    string(APPEND error "\n  Its --version says \"${banner}\".\n  ${advice}")
  endif()
  _gencode_return_on_error()
  set(${out} ${compiler} PARENT_SCOPE)
endfunction()

# Sets <out> to the compiler <path>, or for "" to the one that CMake uses or would use. A toolkit
# that is swapped under the same path is noticed by the next run.
function(_gencode_compiler out path)
  set(path_arguments "")
  if(path STREQUAL "")
    _gencode_find_compiler(path)
  endif()
  if(path STREQUAL "")
    _gencode_fail(
      "No CUDA compiler was found: CUDACXX is not set, and nvcc is not on PATH.\n  "
      "Install the CUDA toolkit, or name its version (--cuda 13.0, TOOLKIT 13.0)."
    )
    _gencode_return_on_error()
  elseif(NOT path MATCHES "[/\\]")
    _gencode_find_program(found "${path}")
    if(NOT found STREQUAL "")
      set(path "${found}")
    endif()
  endif()
  # What clang builds also depends on its toolkit.
  _gencode_clang_arguments(toolkit "${path_arguments}")
  if(path MATCHES "/nvcc(\\.exe)?$")
    set(toolkit "")
  endif()
  string(MD5 key "${path} ${path_arguments} ${toolkit}")
  _gencode_global(compiler compiler_${key})
  if(compiler STREQUAL "")
    _gencode_answers_file(answers_file ${key})
    _gencode_recall_compiler(compiler "${path}" "${answers_file}")
  endif()
  if(compiler STREQUAL "")
    _gencode_ask_compiler(compiler "${path}" "${path_arguments}")
    _gencode_return_on_error()
    if(NOT answers_file STREQUAL "" AND EXISTS "${path}")
      _gencode_remember_compiler(${compiler} "${answers_file}")
    endif()
  endif()
  set_property(GLOBAL PROPERTY _gencode_compiler_${key} ${compiler})
  set(${out} ${compiler} PARENT_SCOPE)
endfunction()
