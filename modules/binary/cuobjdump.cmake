# Reads which kernels of a binary are in which images, with the toolkit's cuobjdump.
include_guard(GLOBAL)
_gencode_use(binary/files)

# Sets <out> to cuobjdump: beside one of the two programs (either may be ""), else on PATH.
function(_gencode_find_cuobjdump out compiler assembler)
  set(program "")
  foreach(neighbour IN ITEMS "${compiler}" "${assembler}")
    if(program STREQUAL "" AND NOT neighbour STREQUAL "")
      _gencode_program_beside(program cuobjdump "${neighbour}")
    endif()
  endforeach()
  if(program STREQUAL "")
    _gencode_find_program(program cuobjdump)
  endif()
  if(program STREQUAL "")
    set(
      error
      "cuobjdump is needed to read binaries, and is neither beside the CUDA compiler nor on "
    )
    string(APPEND error "PATH.\n  Install the package cuda-cuobjdump: from conda-forge, or from ")
    string(APPEND error "NVIDIA's apt and dnf repositories with a version, as cuda-cuobjdump-13-0.")
    _gencode_return_on_error()
  endif()
  set(${out} "${program}" PARENT_SCOPE)
endfunction()

# Sets <out> to the image of the bare cubin <path>, for which -symbols prints no header. Only the
# assembler's note has the f suffix, and for an older cuobjdump the a.
function(_gencode_cubin_image out path)
  set(${out} "" PARENT_SCOPE)
  execute_process(COMMAND "${cuobjdump}" -lelf "${path}" OUTPUT_VARIABLE listing ERROR_QUIET)
  execute_process(
    COMMAND "${cuobjdump}" -elf "${path}"
    COMMAND awk "/Tool Command Line Arguments/"
    OUTPUT_VARIABLE note
    ERROR_QUIET
  )
  if(listing MATCHES "\\.sm_([0-9]+)([af]?)\\.cubin\n*$")
    set(number ${CMAKE_MATCH_1})
    set(suffix "${CMAKE_MATCH_2}")
    if(note MATCHES "-arch sm_${number}([af])")
      set(suffix ${CMAKE_MATCH_1})
    endif()
    set(${out} ${number}${suffix}-real PARENT_SCOPE)
  endif()
endfunction()

# Reads the file <path> of <kind> (see files.cmake). The caller sets `cuobjdump` and `work`, a
# folder. Further arguments are variables for kernels.awk, as names=3.
# Sets bin_images and bin_sets to its records, without their first cell; both "" if it has no code.
function(_gencode_read_binary path kind)
  set(variables "")
  foreach(assignment IN LISTS ARGN)
    list(APPEND variables -v ${assignment})
  endforeach()
  if(kind STREQUAL "cubin")
    _gencode_cubin_image(image "${path}")
    list(APPEND variables -v cubin=${image})
  elseif(kind STREQUAL "linked")
    list(APPEND variables -v linked=1)
  endif()
  set(awk awk ${variables} -f "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kernels.awk")
  set(status 0)
  set(complaint "")
  set(summary "")
  set(dump "${cuobjdump}" -symbols -ptx)
  set(inputs pass=1 -)
  _gencode_may_be_device_linked(relinkable "${path}" ${kind})
  if(relinkable)
    # Device-linked code has its PTX only under -all, which also shows SASS that is never loaded.
    execute_process(
      COMMAND "${cuobjdump}" -symbols "${path}"
      OUTPUT_FILE "${work}/symbols.txt"
      ERROR_VARIABLE complaint
      RESULT_VARIABLE status
    )
    set(dump "${cuobjdump}" -all -ptx)
    set(inputs pass=1 symbols.txt pass=2 -)
  elseif(kind STREQUAL "ptx")
    set(dump "${CMAKE_COMMAND}" -E cat)
  endif()
  if(status STREQUAL "0")
    execute_process(
      COMMAND ${dump} "${path}"
      COMMAND ${awk} ${inputs}
      WORKING_DIRECTORY "${work}"
      OUTPUT_VARIABLE summary
      ERROR_VARIABLE complaint
      RESULTS_VARIABLE status
    )
  endif()
  if(NOT status MATCHES "^0(;0)?$" AND NOT complaint MATCHES "does not contain device code")
    string(STRIP "${complaint}" complaint)
    _gencode_escape(complaint "${complaint} (status ${status})")
    set(error "is truncated or damaged, or cuobjdump and awk cannot read it: ${complaint}")
    _gencode_return_on_error()
  endif()
  string(REGEX REPLACE "[][;\\%]" "_" summary "${summary}")
  foreach(record IN ITEMS image set)
    string(REGEX MATCHALL "\n${record}\\|[^\n]*" records "\n${summary}")
    string(REPLACE "\n${record}|" "" records "${records}")
    set(bin_${record}s "${records}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets <out> to the first three kernel <names>, demangled if c++filt or cu++filt is there; escaped.
function(_gencode_demangle out names)
  list(SUBLIST names 0 3 names)
  set(plain "")
  foreach(name IN LISTS names)
    # Relocatable code puts a module's id, of the given length, before a static name.
    if(name MATCHES "^__nv_static_([0-9]+)_(.*)")
      string(REPEAT . ${CMAKE_MATCH_1} module)
      string(REGEX REPLACE "^__nv_static_[0-9]+_${module}_(.*)" "\\1" name "${name}")
    endif()
    list(APPEND plain "${name}")
  endforeach()
  _gencode_program_beside(filter cu++filt "${cuobjdump}")
  _gencode_find_program(filter c++filt "${filter}" cu++filt llvm-cxxfilt)
  if(NOT filter STREQUAL "" AND NOT plain STREQUAL "")
    execute_process(
      COMMAND "${filter}" ${plain}
      OUTPUT_VARIABLE plain
      OUTPUT_STRIP_TRAILING_WHITESPACE
    )
    _gencode_escape(plain "${plain}")
    string(REPLACE "\n" ";" plain "${plain}")
  endif()
  set(${out} "${plain}" PARENT_SCOPE)
endfunction()
