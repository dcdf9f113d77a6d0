# Where Gencode is, and where it writes.

# Sets <out> to the folder that holds modules/, data/ and the rest.
function(_gencode_root out)
  cmake_path(SET base NORMALIZE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  cmake_path(GET base PARENT_PATH modules)
  cmake_path(GET modules PARENT_PATH root)
  set(${out} "${root}" PARENT_SCOPE)
endfunction()

# Sets <out> to a new private folder for temporary files. It is under _GENCODE_SCRATCH where the
# launcher has named a folder that it removes however we end.
function(_gencode_temporary_dir out)
  set(parent /tmp)
  foreach(name IN ITEMS TEMP TMPDIR _GENCODE_SCRATCH)
    _gencode_getenv(value ${name})
    if(NOT value STREQUAL "" AND (CMAKE_HOST_WIN32 OR NOT name STREQUAL "TEMP"))
      cmake_path(ABSOLUTE_PATH value NORMALIZE OUTPUT_VARIABLE parent)
    endif()
  endforeach()
  string(RANDOM LENGTH 16 name)
  set(folder "${parent}/gencode-${name}")
  if(value STREQUAL "")
    # file(MAKE_DIRECTORY) would stop the script where it fails.
    execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}" ERROR_QUIET)
  else()
    file(MAKE_DIRECTORY "${folder}")
  endif()
  if(IS_DIRECTORY "${folder}")
    file(CHMOD "${folder}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  else()
    _gencode_escape(parent "${parent}")
    set(error "No temporary folder can be made in ${parent}.\n  Set TMPDIR." PARENT_SCOPE)
  endif()
  set(${out} "${folder}" PARENT_SCOPE)
endfunction()

# Sets <out> to a folder for working files: a lasting one in the build folder, or a fresh one
# under `cmake -P`. Hand it to _gencode_release_work_dir afterwards.
function(_gencode_work_dir out)
  get_cmake_property(role CMAKE_ROLE)
  if(role STREQUAL "PROJECT")
    set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/gencode")
    file(MAKE_DIRECTORY "${folder}")
  else()
    _gencode_temporary_dir(folder)
    _gencode_return_on_error()
  endif()
  set(${out} "${folder}" PARENT_SCOPE)
endfunction()

# Removes <folder> if _gencode_work_dir made it for one use.
function(_gencode_release_work_dir folder)
  get_cmake_property(role CMAKE_ROLE)
  if(NOT role STREQUAL "PROJECT")
    file(REMOVE_RECURSE "${folder}")
  endif()
endfunction()

# Writes <content> unless <path> already holds it. file(CONFIGURE) would evaluate the content.
function(_gencode_write_if_changed path content)
  if(EXISTS "${path}")
    file(READ "${path}" old)
    if(old STREQUAL content)
      return()
    endif()
  endif()
  file(WRITE "${path}" "${content}")
endfunction()

# Has CMake configure again when the file <path> changes. A list cannot hold every path.
function(_gencode_depend_on path)
  if(IS_ABSOLUTE "${path}" AND NOT path MATCHES "[][;]")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  endif()
endfunction()

# Sets <out> to the file that injects Gencode into a project.
function(_gencode_inject_file out)
  _gencode_root(root)
  cmake_path(SET file NORMALIZE "${root}/cmake/GencodeInject.cmake")
  set(${out} "${file}" PARENT_SCOPE)
endfunction()
