# What our C++ programs are made of. src/CMakeLists.txt and a build on first use both go by this.

# Sets <out> to the folders of src/ that the program <name> needs besides programs/<name>.cpp.
function(_gencode_program_folders out name)
  set(folders "")
  if(name STREQUAL "judge")
    set(folders "base;model;reader;files;judge;check;verify;products;doctor")
  elseif(name STREQUAL "watcher")
    set(folders "base;nvcc;watcher")
  endif()
  set(${out} "${folders}" PARENT_SCOPE)
endfunction()

# Sets <out> to the files of src/ that match the globs that follow, relative to that.
function(_gencode_source_files out)
  _gencode_root(root)
  string(REGEX REPLACE "[[*?]" "[\\0]" start "${root}/src")
  set(files "")
  foreach(glob IN LISTS ARGN)
    file(GLOB more RELATIVE "${root}/src" "${start}/${glob}")
    list(APPEND files ${more})
  endforeach()
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

# Sets <out> to the file name of the program <name>, less any .exe. It changes with the source, so
# that a program is never used with the modules of another release. Sets <out>_sources to that
# source.
function(_gencode_program_name out name)
  _gencode_program_folders(folders ${name})
  list(TRANSFORM folders APPEND "/*.?pp")
  _gencode_source_files(files programs/${name}.cpp "programs/*.hpp" ${folders})
  _gencode_root(root)
  set(hashes "")
  foreach(file IN LISTS files)
    file(MD5 "${root}/src/${file}" hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(MD5 hash "${hashes}")
  set(${out} ${name}-${hash} PARENT_SCOPE)
  set(${out}_sources "${files}" PARENT_SCOPE)
endfunction()
