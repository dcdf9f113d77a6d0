# The compiler, as a value. Its quirks are fields, so that no other file asks which one it is.
#
#   id, version      nvcc or clang, and its own version
#   label            its name in messages (escaped)
#   path             the program, or "" for a toolkit taken from the tables
#   toolkit          major.minor of its CUDA toolkit
#   archs            the archs that it builds
#   assembler        ptxas, or ""
#   assembles        the archs of the toolkit, of which the compiler may build fewer
#   spelling         the output format that has its flags
#   ptx_needs_sass   it builds no PTX alone, and CMake reads N-real as a ban on PTX for N
#   ptx_flag         the flag, less the arch, without which it embeds no PTX under CMake; or ""
#   compress_flags   those for its strongest compression, and compress_driver the oldest CUDA driver
#                    that reads the result ("" for any)
#   drives_toolkit   it is the toolkit's own driver, which reads NVCC_PREPEND_FLAGS, takes
#                    -target-dir, and does device links and device LTO by flags
_gencode_declare(
  compiler "id;version;label;path;toolkit;archs;assembler;assembles"
  "spelling;ptx_needs_sass;ptx_flag;compress_flags;compress_driver;drives_toolkit"
)

# Sets <out> to an nvcc of the toolkit <compiler_version>. <compiler_path> may be "".
function(_gencode_new_nvcc out compiler_path compiler_version compiler_archs compiler_assembler)
  string(REGEX MATCH "^[0-9]+\\.[0-9]+" compiler_toolkit "${compiler_version}")
  set(compiler_label "CUDA ${compiler_toolkit}")
  if(NOT compiler_path STREQUAL "")
    _gencode_escape(shown "${compiler_path}")
    set(compiler_label "nvcc ${compiler_version} (${shown})")
  endif()
  set(compiler_id nvcc)
  set(compiler_spelling nvcc)
  set(compiler_assembles "${compiler_archs}")
  set(compiler_drives_toolkit TRUE)
  set(compiler_compress_flags -Xfatbin=-compress-all)
  set(compiler_compress_driver "")
  if(compiler_toolkit VERSION_GREATER_EQUAL 12.8)
    list(APPEND compiler_compress_flags --compress-mode=size)
    _gencode_data_row(row compressions zstd)
    _gencode_unpack(row compression compiler_compress_driver)
  endif()
  _gencode_new(compiler id version label path toolkit archs assembler assembles)
  _gencode_put(${compiler} spelling compress_flags compress_driver drives_toolkit)
  set(${out} ${compiler} PARENT_SCOPE)
endfunction()

# Sets <out> to a clang that builds <compiler_archs> with the toolkit of <nvcc>.
function(_gencode_new_clang out compiler_path compiler_version compiler_archs nvcc)
  _gencode_get(${nvcc} toolkit assembler assembles)
  _gencode_escape(shown "${compiler_path}")
  set(compiler_label "clang ${compiler_version} (${shown}) with CUDA ${compiler_toolkit}")
  set(compiler_id clang)
  set(compiler_spelling clang)
  set(compiler_ptx_needs_sass TRUE)
  set(compiler_compress_flags -Xcuda-fatbinary --compress-all)
  set(compiler_ptx_flag --cuda-include-ptx=sm_)
  _gencode_new(compiler id version label path toolkit archs assembler assembles)
  _gencode_put(${compiler} spelling ptx_needs_sass ptx_flag compress_flags)
  set(${out} ${compiler} PARENT_SCOPE)
endfunction()

# Sets <out> to the nvcc of the CUDA toolkit <text>, from the tables.
function(_gencode_compiler_from_table out text)
  _gencode_cuda_version(toolkit "${text}")
  _gencode_return_on_error()
  _gencode_data_keys(known toolkits)
  if(NOT toolkit IN_LIST known)
    list(JOIN known ", " known)
    _gencode_fail(
      "CUDA ${toolkit} is not in Gencode's tables, which hold ${known}."
      "\n  Name the compiler instead of a version: it is then asked."
    )
    _gencode_return_on_error()
  endif()
  _gencode_toolkit_archs(archs ${toolkit})
  _gencode_new_nvcc(compiler "" ${toolkit} "${archs}" "")
  set(${out} ${compiler} PARENT_SCOPE)
endfunction()

# Sets <out> to the name that <compiler> has for the chip <number> (rule 2). If it has neither
# of Thor's names, that is the one of the toolkit's time.
function(_gencode_compiler_name out number compiler)
  _gencode_other_name(other ${number})
  if(other)
    _gencode_get(${compiler} assembles)
    if(NOT number IN_LIST compiler_assembles)
      if(other IN_LIST compiler_assembles OR other LESS number)
        set(number ${other})
      endif()
    endif()
  endif()
  set(${out} ${number} PARENT_SCOPE)
endfunction()

# Sets <out> to the flags that make <compiler> build <images>.
function(_gencode_flags out images compiler)
  _gencode_get(${compiler} spelling)
  cmake_language(CALL _gencode_${compiler_spelling}_flags flags "${images}")
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# Sets <out> to the CUDA_ARCHITECTURES value for <images>.
function(_gencode_cmake_value out images compiler)
  _gencode_get(${compiler} ptx_needs_sass)
  if(compiler_ptx_needs_sass)
    string(REGEX MATCHALL "[0-9af]+-virtual" virtuals "${images}")
    foreach(virtual IN LISTS virtuals)
      string(REPLACE "-virtual" "" arch "${virtual}")
      list(REMOVE_ITEM images ${arch}-real)
      list(TRANSFORM images REPLACE "^${virtual}$" "${arch}")
    endforeach()
  endif()
  set(${out} "${images}" PARENT_SCOPE)
endfunction()

# Sets <out> to the images that <compiler> builds when it is given no arch.
function(_gencode_default_images out compiler)
  _gencode_get(${compiler} archs)
  list(GET compiler_archs 0 arch)
  if("52" IN_LIST compiler_archs)
    set(arch 52)
  endif()
  set(${out} ${arch}-real ${arch}-virtual PARENT_SCOPE)
endfunction()
