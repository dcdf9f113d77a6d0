# What nvcc will be told for a target, whoever has told CMake.

# Sets <out> to the arch flags in a list of CMake's compile <options>, and <out>_text to them as
# written. A flag under a condition counts as if that held.
function(_gencode_flags_in_options out options)
  set(flags "")
  set(flags_text "")
  if(options MATCHES "code|arch|-optf|options-file")
    string(REPLACE "$<COMMA>" "," line "${options}")
    string(REGEX REPLACE "\\$<[A-Z_01]+:|\\$<|SHELL:|[;>]:?" " " line "${line}")
    _gencode_find_arch_flags(flags "${line}")
  endif()
  set(${out}_text "${flags_text}" PARENT_SCOPE)
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# Sets <out> to the arch flags that every CUDA file of <target> gets besides its CUDA_ARCHITECTURES.
function(_gencode_target_flags out target)
  get_target_property(dir ${target} SOURCE_DIR)
  _gencode_arch_flags_of(flags "${dir}")
  _gencode_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  _gencode_property(more TARGET ${target} PROPERTY COMPILE_FLAGS)
  string(APPEND options ";${more}")
  _gencode_linked_targets(libraries ${target})
  foreach(library IN LISTS libraries)
    _gencode_property(more TARGET ${library} PROPERTY INTERFACE_COMPILE_OPTIONS)
    string(APPEND options ";${more}")
  endforeach()
  _gencode_flags_in_options(own "${options}")
  list(APPEND flags ${own})
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# Sets <out> to the images that <compiler> builds for every CUDA file of <target>; "" if it is told
# none. Sets <out>_flags to the arch flags that are not from CUDA_ARCHITECTURES.
function(_gencode_target_images out target compiler)
  _gencode_property(value TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
  _gencode_images_of_value(images "${value}")
  _gencode_target_flags(flags ${target})
  list(FILTER value INCLUDE REGEX "^(all|all-major|native)$")
  if(NOT "${flags}${value}" STREQUAL "")
    _gencode_images_built(more "${flags}" "${value}" ${compiler})
    list(APPEND images ${more})
    _gencode_sort_images(images)
  endif()
  set(${out} "${images}" PARENT_SCOPE)
  set(${out}_flags "${flags}" PARENT_SCOPE)
endfunction()

# Sets <out> to the arch flags that are set on the source <file> where <target> compiles it.
function(_gencode_source_arch_flags out target file)
  _gencode_property(options SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_OPTIONS)
  _gencode_property(more SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY COMPILE_FLAGS)
  _gencode_flags_in_options(flags "${options};${more}")
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()
