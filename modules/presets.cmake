# Writes CMake presets, for `gencode presets` and for the files in presets/.
include_guard(GLOBAL)

# Sets <out> to the user's <text>, escaped, in a form that preset macros leave alone.
function(_gencode_preset_text out text)
  string(REPLACE "$" "\${dollar}" text "${text}")
  _gencode_escape(text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Appends a preset to configure_presets and build_presets. All arguments are escaped, <title> and
# <toolchain> may be "", and those that follow are more cache variables for _gencode_json_object.
function(
  _gencode_add_preset
  name
  title
  folder
  request
  toolchain
)
  _gencode_json_object(variables GENCODE_FOR:text:request ${ARGN})
  if(folder STREQUAL name)
    # So that a preset which inherits this one has a folder of its own.
    set(folder "\${presetName}")
  endif()
  set(binary_dir "\${sourceDir}/build/${folder}")
  set(fields name:text:name)
  if(NOT title STREQUAL "")
    list(APPEND fields displayName:text:title)
  endif()
  if(NOT toolchain STREQUAL "")
    list(APPEND fields toolchainFile:text:toolchain)
  endif()
  _gencode_json_object(preset ${fields} binaryDir:text:binary_dir cacheVariables:json:variables)
  _gencode_json_append(configure_presets "${preset}")
  _gencode_json_object(preset name:text:name configurePreset:text:name)
  _gencode_json_append(build_presets "${preset}")
  set(configure_presets "${configure_presets}" PARENT_SCOPE)
  set(build_presets "${build_presets}" PARENT_SCOPE)
endfunction()

# Sets <out> to the presets file of schema <version>; more fields may follow. CMake allows no
# unknown field at the top, so our format's version is under "vendor".
function(_gencode_presets_document out version)
  _gencode_json_document(ours)
  _gencode_json_object(vendor gencode:json:ours)
  _gencode_json_object(
    document
    version:number:version
    vendor:json:vendor
    ${ARGN}
    configurePresets:array:configure_presets
    buildPresets:array:build_presets
  )
  set(${out} "${document}" PARENT_SCOPE)
endfunction()
