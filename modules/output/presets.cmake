# Writes CMake presets, for `gencode presets` and for the files in presets/.
_gencode_include(base json)
_gencode_declare(presets configure build)

# Sets <out> to the user's <text>, escaped, in a form that preset macros leave alone.
function(_gencode_preset_text out text)
  string(REPLACE "$" "\${dollar}" text "${text}")
  _gencode_escape(text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Appends a configure and a build preset to <presets>, a value. All arguments are escaped. Those
# that follow are more fields of the configure preset, for _gencode_json_object.
function(_gencode_add_preset presets name folder variables)
  _gencode_get(${presets} configure build)
  if(folder STREQUAL name)
    # So that a preset which inherits this one has a folder of its own.
    set(folder "\${presetName}")
  endif()
  set(binary_dir "\${sourceDir}/build/${folder}")
  _gencode_json_object(
    preset name:text:name ${ARGN} binaryDir:text:binary_dir cacheVariables:json:variables
  )
  _gencode_json_append(presets_configure "${preset}")
  _gencode_json_object(preset name:text:name configurePreset:text:name)
  _gencode_json_append(presets_build "${preset}")
  _gencode_put(${presets} configure build)
endfunction()

# Sets <out> to the file of <presets> in the schema <version>; more fields may follow. CMake allows
# no unknown field at the top, so our format's version is under "vendor".
function(_gencode_presets_document out presets version)
  _gencode_get(${presets} configure build)
  _gencode_json_document(ours)
  _gencode_json_object(vendor gencode:json:ours)
  _gencode_json_object(
    document
    version:number:version
    vendor:json:vendor
    ${ARGN}
    configurePresets:array:presets_configure
    buildPresets:array:presets_build
  )
  set(${out} "${document}" PARENT_SCOPE)
endfunction()
