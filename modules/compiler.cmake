# Finds out what a compiler can build.
#
# A compiler is described by these variables, which the planner reads from its caller:
#   cc_id         nvcc or clang
#   cc_label      its name in messages (escaped)
#   cc_path       the program, or "" for a toolkit taken from the tables
#   cc_version    its own version
#   cc_toolkit    major.minor of its CUDA toolkit
#   cc_archs      the archs that it builds
#   cc_assembler  ptxas, or ""
#   cc_assembles  the archs of the toolkit, of which clang may build fewer
include_guard(GLOBAL)

# Sets <out> to the names of the variables above.
function(_gencode_compiler_variables out)
  set(
    names
    id
    label
    path
    version
    toolkit
    archs
    assembler
    assembles
  )
  list(TRANSFORM names PREPEND cc_)
  set(${out} "${names}" PARENT_SCOPE)
endfunction()

# Hands the description of the compiler to the caller.
macro(_gencode_export_compiler)
  _gencode_compiler_variables(_gencode_names)
  foreach(_gencode_name IN LISTS _gencode_names)
    set(${_gencode_name} "${${_gencode_name}}" PARENT_SCOPE)
  endforeach()
endmacro()

# Describes the nvcc of the CUDA toolkit <text> from the tables.
function(_gencode_compiler_from_table text)
  _gencode_cuda_version(cc_toolkit "${text}")
  _gencode_return_on_error()
  _gencode_known_toolkits(known)
  if(NOT cc_toolkit IN_LIST known)
    list(JOIN known ", " known)
    set(error "CUDA ${cc_toolkit} is not in Gencode's tables, which hold ${known}.")
    set(error "${error}\n  Name the compiler instead of a version: it is then asked." PARENT_SCOPE)
    return()
  endif()
  _gencode_toolkit_archs(cc_archs ${cc_toolkit})
  set(cc_id nvcc)
  set(cc_label "CUDA ${cc_toolkit}")
  set(cc_path "")
  set(cc_version ${cc_toolkit})
  set(cc_assembler "")
  set(cc_assembles "${cc_archs}")
  _gencode_export_compiler()
endfunction()

# Sets <out> to the program <name> that is beside <path> or beside what that links to, or to "".
function(_gencode_program_beside out name path)
  get_filename_component(real "${path}" REALPATH)
  set(${out} "" PARENT_SCOPE)
  foreach(program IN ITEMS "${path}" "${real}")
    cmake_path(REPLACE_FILENAME program "${name}")
    if(CMAKE_HOST_WIN32)
      string(APPEND program .exe)
    endif()
    if(EXISTS "${program}")
      set(${out} "${program}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Sets <out> to the path of the first program among the names that follow, or to "".
function(_gencode_find_program out)
  find_program(_gencode_program NAMES ${ARGN} NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT _gencode_program)
    set(_gencode_program "")
  endif()
  set(${out} "${_gencode_program}" PARENT_SCOPE)
endfunction()

# Sets <out> to the CUDA compiler that CMake uses or would use ("" if there is none), and
# <out>_arguments to the arguments that go with it.
function(_gencode_find_compiler out)
  set(arguments "")
  if(CMAKE_CUDA_COMPILER)
    set(more "${CMAKE_CUDA_COMPILER}")
    list(POP_FRONT more path)
    separate_arguments(arguments NATIVE_COMMAND "${CMAKE_CUDA_COMPILER_ARG1}")
    list(APPEND arguments ${more})
  elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
    get_filename_component(path "$ENV{CUDACXX}" PROGRAM PROGRAM_ARGS more)
    if(path STREQUAL "")
      set(path "$ENV{CUDACXX}")
    else()
      separate_arguments(arguments NATIVE_COMMAND "${more}")
    endif()
  else()
    _gencode_find_program(path nvcc PATHS "$ENV{CUDA_PATH}/bin")
  endif()
  set(${out} "${path}" PARENT_SCOPE)
  set(${out}_arguments "${arguments}" PARENT_SCOPE)
endfunction()

# Sets <out> to the archs in the --help of nvcc or ptxas. --list-gpu-code omits the suffixes.
function(_gencode_archs_in_help out program)
  execute_process(COMMAND "${program}" ${ARGN} --help OUTPUT_VARIABLE help ERROR_QUIET)
  string(REGEX MATCHALL "'sm_[1-9][0-9]+[af]?'[,.]" archs "${help}")
  string(REGEX REPLACE "'sm_|'[,.]" "" archs "${archs}")
  list(REMOVE_DUPLICATES archs)
  list(SORT archs COMPARE NATURAL)
  set(${out} "${archs}" PARENT_SCOPE)
endfunction()

# Describes the compiler at <cc_path> by running it.
function(_gencode_ask_compiler cc_path arguments)
  execute_process(
    COMMAND "${cc_path}" ${arguments} --version
    OUTPUT_VARIABLE banner
    ERROR_VARIABLE banner
    RESULT_VARIABLE status
    TIMEOUT 60
  )
  _gencode_escape(shown "${cc_path}")
  set(advice "Point CUDACXX or CMAKE_CUDA_COMPILER at nvcc or clang++.")
  if(NOT status MATCHES "^[0-9]+$")
    set(error "The CUDA compiler \"${shown}\" cannot be run: ${status}.\n  ${advice}")
  elseif(banner MATCHES "Cuda compiler driver.*release ([0-9]+\\.[0-9]+), V([0-9.]+)")
    set(cc_id nvcc)
    set(cc_toolkit "${CMAKE_MATCH_1}")
    set(cc_version "${CMAKE_MATCH_2}")
    set(cc_label "nvcc ${cc_version} (${shown})")
    _gencode_archs_in_help(cc_archs "${cc_path}" ${arguments})
    set(cc_assembles "${cc_archs}")
    _gencode_program_beside(cc_assembler ptxas "${cc_path}")
    if(cc_archs STREQUAL "")
      set(error "${cc_label} lists no architectures in its --help.\n  ${advice}")
    endif()
  elseif(banner MATCHES "clang version ([0-9.]+)")
    _gencode_use(compiler_clang)
    _gencode_ask_clang("${cc_path}" "${arguments}" "${CMAKE_MATCH_1}")
  else()
    string(STRIP "${banner}" banner)
    string(REGEX REPLACE "\n.*" "" banner "${banner}")
    _gencode_escape(banner "${banner}")
    set(error "\"${shown}\" is neither nvcc nor clang, the CUDA compilers that Gencode supports.")
    string(APPEND error "\n  Its --version says \"${banner}\".\n  ${advice}")
  endif()
  _gencode_return_on_error()
  _gencode_export_compiler()
endfunction()

# Describes the compiler <path>, or for "" the one that CMake uses or would use. It is asked once
# in each run, so that a toolkit swapped under the same path is noticed by the next.
function(_gencode_compiler path)
  set(path_arguments "")
  if(path STREQUAL "")
    _gencode_find_compiler(path)
  endif()
  if(path STREQUAL "")
    set(error "No CUDA compiler was found: CUDACXX is not set, and nvcc is not on PATH.\n  ")
    string(
      APPEND error
      "Install the CUDA toolkit, or name its version (--cuda 13.0, TOOLKIT 13.0)."
    )
    _gencode_return_on_error()
  elseif(NOT path MATCHES "[/\\]")
    _gencode_find_program(found "${path}")
    if(NOT found STREQUAL "")
      set(path "${found}")
    endif()
  endif()
  string(MD5 key "${path} ${path_arguments}")
  set(cc_id "")
  _gencode_load(compiler_${key})
  if(NOT cc_id STREQUAL "nvcc")
    # What clang builds also depends on its toolkit, so it has a memory of its own.
    set(known FALSE)
    if(NOT path MATCHES "/nvcc(\\.exe)?$")
      _gencode_use(compiler_clang)
      _gencode_recall_clang(known "${path}" "${path_arguments}")
    endif()
    if(NOT known)
      _gencode_ask_compiler("${path}" "${path_arguments}")
      _gencode_return_on_error()
    endif()
    _gencode_compiler_variables(names)
    _gencode_save(compiler_${key} ${names})
  endif()
  _gencode_export_compiler()
endfunction()

# Sets <out> to the name that the compiler has for the chip <number> (rule 2). If it has neither
# of Thor's names, that is the one of the toolkit's time.
function(_gencode_compiler_name out number)
  get_property(other GLOBAL PROPERTY _gencode_other_name_${number})
  if(other AND NOT number IN_LIST cc_assembles)
    if(other IN_LIST cc_assembles OR other LESS number)
      set(number ${other})
    endif()
  endif()
  set(${out} ${number} PARENT_SCOPE)
endfunction()
