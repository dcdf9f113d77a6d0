# The work of gencode_verify, at build time.

# Sets <out> to that of <sources> from which the escaped <object> was compiled, or to "". CMake
# names an object after the end of its source's path, so the longest such end wins. Visual Studio
# leaves out the source's extension.
function(_gencode_source_of out object sources)
  set(${out} "" PARENT_SCOPE)
  string(REGEX REPLACE "\\.(o|obj|ptx|cubin|fatbin|optixir)$" "" tail "${object}")
  string(REGEX REPLACE "[^A-Za-z0-9/]" "." tail "${tail}")
  string(REGEX MATCHALL "[^/]+" parts "${tail}")
  list(FILTER parts EXCLUDE REGEX "^\\.$")
  list(REVERSE parts)
  set(pattern "(\\.[a-z]+)?$")
  foreach(part IN LISTS parts)
    set(pattern "/${part}${pattern}")
    list(FILTER sources INCLUDE REGEX "${pattern}")
    # Of several, the one that is least deep has no more of its path in the object's name.
    set(shortest 100000)
    foreach(source IN LISTS sources)
      string(REGEX REPLACE ".*\\||[^/]" "" depth "${source}")
      string(LENGTH "${depth}" depth)
      if(depth LESS shortest)
        set(shortest ${depth})
        set(${out} "${source}" PARENT_SCOPE)
      endif()
    endforeach()
  endforeach()
endfunction()

# Sets <out> to those of <wanted> that are not among <held>. With <linked>, only SASS counts, and
# sm_N and sm_Nf stand for each other, as they do for nvlink.
function(_gencode_lacking out wanted held linked)
  _gencode_bare_images(held "${held}")
  string(REPLACE "-lto" "-real" held "${held}")
  if(linked)
    list(FILTER wanted INCLUDE REGEX "real")
    string(REPLACE "f-" "-" plain "${held}")
    string(REGEX REPLACE "([0-9])-" "\\1f-" family "${held}")
    list(APPEND held ${plain} ${family})
  endif()
  list(REMOVE_ITEM wanted ${held} "")
  set(${out} "${wanted}" PARENT_SCOPE)
endfunction()

# Sets <out> to the images of the first of <sources> whose plan <held> fulfils, else to <own>.
function(_gencode_likely_plan out held sources own)
  set(${out} "${own}" PARENT_SCOPE)
  foreach(source IN LISTS sources)
    _gencode_unpack_source(source)
    _gencode_lacking(lacking "${source_images}" "${held}" FALSE)
    if(lacking STREQUAL "")
      set(${out} "${source_images}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Appends to the list variable <list> that <what> lacks the images <lacking>, if there are any.
function(_gencode_add_fault list what lacking names)
  if(NOT lacking STREQUAL "")
    list(JOIN lacking ", " lacking)
    list(JOIN names ", " names)
    string(REGEX REPLACE ".+" ", in \\0" names "${names}")
    _gencode_shorten(names "${names}" 120)
    set(${list} ${${list}} "${what} lacks ${lacking}${names}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to the faults of <binary>, which comes from <source>. If that is "", as with CMake's
# SHORT object names, each unit need only hold the plan of one of <sources>.
function(
  _gencode_unit_faults
  out
  binary
  source
  sources
  own
)
  _gencode_get(${binary} name parts)
  _gencode_unpack_source(source)
  set(what "${binary_name}")
  if(NOT source STREQUAL "")
    string(REGEX REPLACE ".+" " (group \\0)" group "${source_group}")
    set(what "${source_file}${group}")
  endif()
  _gencode_live_parts(parts "${binary_parts}")
  set(faults "")
  foreach(part IN LISTS parts)
    _gencode_unpack_part(part)
    if(source STREQUAL "")
      _gencode_likely_plan(source_images "${part_places}" "${sources}" "${own}")
    endif()
    _gencode_lacking(lacking "${source_images}" "${part_places}" FALSE)
    _gencode_add_fault(faults "${what}" "${lacking}" "${part_names}")
  endforeach()
  set(${out} "${faults}" PARENT_SCOPE)
endfunction()

# Sets <out> to the faults of the device link in <binary>, which should have the images <wanted>.
function(_gencode_link_faults out binary wanted)
  _gencode_get(${binary} parts)
  set(linked "")
  set(faults "")
  foreach(part IN LISTS binary_parts)
    _gencode_unpack_part(part)
    if(NOT part_inputs STREQUAL "")
      list(APPEND linked ${part_images})
    endif()
    if(part_holds STREQUAL "kernels" AND NOT part_inputs STREQUAL "")
      # What a dependency was never compiled for is not ours to judge.
      _gencode_lacking(lacking "${wanted}" "${part_places}" TRUE)
      _gencode_lacking(never "${wanted}" "${part_inputs}" TRUE)
      list(REMOVE_ITEM lacking ${never} "")
      _gencode_add_fault(faults "its device link" "${lacking}" "${part_names}")
    endif()
  endforeach()
  _gencode_lacking(lacking "${wanted}" "${linked}" TRUE)
  if(NOT linked STREQUAL "" AND NOT lacking STREQUAL "")
    set(faults "")
    _gencode_add_fault(faults "its device link" "${lacking}" "")
  endif()
  set(${out} "${faults}" PARENT_SCOPE)
endfunction()

# Sets <out> to the faults of the escaped <objects>, <out>_hidden to those that only a linker can
# read, and <out>_read to whether an image was seen.
function(
  _gencode_object_faults
  out
  objects
  sources
  own
  work
)
  _gencode_read_binaries(binaries "${work}" "${objects}")
  _gencode_return_on_error()
  set(faults "")
  set(hidden "")
  set(read FALSE)
  foreach(binary IN LISTS binaries)
    _gencode_get(${binary} name problem hidden sizes)
    if(NOT binary_problem STREQUAL "")
      list(APPEND faults "${binary_name} ${binary_problem}")
    elseif(NOT binary_hidden STREQUAL "")
      list(APPEND hidden "${binary_name}")
    elseif(NOT binary_sizes STREQUAL "")
      set(read TRUE)
      _gencode_source_of(source "${binary_name}" "${sources}")
      _gencode_unit_faults(more ${binary} "${source}" "${sources}" "${own}")
      list(APPEND faults ${more})
    endif()
  endforeach()
  set(${out} "${faults}" PARENT_SCOPE)
  set(${out}_hidden "${hidden}" PARENT_SCOPE)
  set(${out}_read ${read} PARENT_SCOPE)
endfunction()

# Sets `error` unless <target> holds its plans. <own> are its images, <links> says that it has a
# device link, and <file> is what it makes, or "". Paths are escaped.
function(
  _gencode_verify
  target
  sources
  own
  objects
  file
  links
  work
)
  _gencode_object_faults(faults "${objects}" "${sources}" "${own}" "${work}")
  _gencode_return_on_error()
  if(NOT file STREQUAL "" AND (links OR NOT faults_hidden STREQUAL ""))
    _gencode_read_binaries(binary "${work}" "${file}")
    _gencode_return_on_error()
    _gencode_get(${binary} problem hidden sizes)
    set(more "")
    if(NOT binary_problem STREQUAL "")
      set(more "${file} ${binary_problem}")
    elseif(
      NOT faults_hidden STREQUAL ""
      AND binary_hidden STREQUAL ""
      AND NOT binary_sizes STREQUAL ""
    )
      _gencode_unit_faults(more ${binary} "" "${sources}" "${own}")
      set(faults_hidden "")
      set(faults_read TRUE)
    elseif(links)
      set(wanted "${own}")
      foreach(source IN LISTS sources)
        _gencode_unpack_source(source)
        list(APPEND wanted ${source_images})
      endforeach()
      _gencode_sort_images(wanted)
      _gencode_link_faults(more ${binary} "${wanted}")
    endif()
    list(APPEND faults ${more})
  endif()
  if(NOT faults STREQUAL "")
    list(REMOVE_DUPLICATES faults)
    list(TRANSFORM faults PREPEND "\n    ")
    _gencode_fail(
      "Target ${target} does not hold the images planned for it:" ${faults}
      "\n  Look for code that sets its CUDA_ARCHITECTURES or adds arch flags after Gencode."
    )
  elseif(NOT faults_hidden STREQUAL "")
    _gencode_some_of(names 3 "${faults_hidden}")
    _gencode_fail(
      "Target ${target} cannot be verified: the host compiler's LTO hides the GPU code of ${names}."
      "\n  Add -Xcompiler=-ffat-lto-objects, or verify what the target is linked into."
    )
  elseif(NOT faults_read AND NOT sources STREQUAL "")
    set(error "Target ${target} cannot be verified: it has CUDA files, and no image was found.")
  endif()
  _gencode_return_on_error()
endfunction()
