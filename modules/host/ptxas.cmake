# Asks the toolkit's assembler.

# Sets <out> to the archs in the --help of nvcc or ptxas. --list-gpu-code omits the suffixes.
function(_gencode_archs_in_help out program)
  execute_process(COMMAND "${program}" ${ARGN} --help OUTPUT_VARIABLE help ERROR_QUIET)
  string(REGEX MATCHALL "'sm_[1-9][0-9]+[af]?'[,.]" archs "${help}")
  string(REGEX REPLACE "'sm_|'[,.]" "" archs "${archs}")
  list(REMOVE_DUPLICATES archs)
  list(SORT archs COMPARE NATURAL)
  set(${out} "${archs}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether the ptxas of <compiler> assembles the escaped <instruction> for <arch>.
function(_gencode_assembles out folder instruction arch compiler)
  _gencode_get(${compiler} toolkit assembler)
  _gencode_unescape(instruction "${instruction}")
  if(NOT instruction STREQUAL "")
    string(APPEND instruction ";")
  endif()
  _gencode_ptx_isa(isa ${compiler_toolkit})
  file(
    WRITE "${folder}/feature.ptx"
    ".version ${isa}\n.target sm_${arch}\n.address_size 64\n.visible .entry feature() {\n"
    ".reg .b8 b0;\n.reg .b32 r<8>;\n.reg .b64 d0;\n.reg .f32 f<4>;\n${instruction}\nret;\n}\n"
  )
  execute_process(
    COMMAND "${compiler_assembler}" -arch=sm_${arch} feature.ptx -o feature.cubin
    WORKING_DIRECTORY "${folder}"
    RESULT_VARIABLE status
    OUTPUT_QUIET
    ERROR_QUIET
  )
  string(COMPARE EQUAL "${status}" 0 assembles)
  set(${out} ${assembles} PARENT_SCOPE)
endfunction()

# Sets <out> to the least suffix with which <number> has <instruction>: "", f, a, or x for never.
# It is ? if ptxas cannot even do an empty kernel, so that its refusals say nothing.
function(_gencode_ask_assembler out instruction number compiler)
  _gencode_get(${compiler} archs)
  _gencode_work_dir(folder)
  _gencode_return_on_error()
  set(answer x)
  foreach(suffix IN ITEMS a f "")
    if("${number}${suffix}" IN_LIST compiler_archs)
      _gencode_assembles(assembles "${folder}" "${instruction}" ${number}${suffix} ${compiler})
      if(assembles)
        set(answer "${suffix}")
      endif()
    endif()
  endforeach()
  _gencode_assembles(works "${folder}" "" ${number} ${compiler})
  if(NOT works)
    set(answer ?)
  endif()
  _gencode_release_work_dir("${folder}")
  set(${out} "${answer}" PARENT_SCOPE)
endfunction()
