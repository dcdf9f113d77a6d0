# Writes the files that are made from data/: presets/*.json and docs/architectures.md.
#   cmake -P tools/generate.cmake                 rewrites them
#   cmake -DCHECK=ON -P tools/generate.cmake      fails if one is stale
cmake_minimum_required(VERSION 3.22...4.4)
set(root "${CMAKE_CURRENT_LIST_DIR}/..")
include("${root}/modules/core.cmake")
_gencode_include(output presets)

# Writes <content> to the file <name>, or with CHECK compares it.
function(emit name content)
  if(CHECK)
    file(READ "${root}/${name}" old)
    if(NOT old STREQUAL content)
      message(SEND_ERROR "${name} is stale. Run: cmake -P tools/generate.cmake")
    endif()
  else()
    _gencode_write_if_changed("${root}/${name}" "${content}")
  endif()
endfunction()

# Writes the presets whose names are (<wanted> TRUE) or are not among the common ones to <file>.
function(emit_presets file wanted)
  set(
    common
    t4
    a100
    l4
    l40s
    h100
    b200
    b300
    rtx-4090
    rtx-5090
    jetson-agx-orin
    jetson-agx-thor
    dgx-spark
    gh200
    jetson-agx-orin-cross
    jetson-agx-thor-cross
    dgx-spark-cross
    gh200-cross
  )
  _gencode_new(presets)
  _gencode_all_devices(records)
  foreach(record IN LISTS records)
    _gencode_unpack_device(record)
    if(device_capability VERSION_LESS 7.5)
      continue()
    endif()
    _gencode_short_name(name "${device_tag}")
    _gencode_match_devices(matches "${name}")
    if(matches MATCHES ";")
      # rtx-4000 would be as unclear a preset as it is a request.
      string(TOLOWER "${device_name}" name)
      string(REGEX MATCHALL "[a-z0-9]+" name "${name}")
      list(JOIN name - name)
    endif()
    set(variants "${name}|${device_name} (${device_capability})|")
    if(device_triple STREQUAL "aarch64-linux-gnu")
      set(toolchain "\${fileDir}/../cmake/toolchains/aarch64-linux.cmake")
      list(APPEND variants "${name}-cross|${device_name}, cross-compiled|${toolchain}")
    endif()
    foreach(variant IN LISTS variants)
      _gencode_unpack(variant name title toolchain)
      if((wanted AND name IN_LIST common) OR (NOT wanted AND NOT name IN_LIST common))
        set(fields displayName:text:title)
        if(NOT toolchain STREQUAL "")
          list(APPEND fields toolchainFile:text:toolchain)
        endif()
        _gencode_json_object(variables GENCODE_FOR:text:device_tag)
        _gencode_add_preset(${presets} "${name}" "${name}" "${variables}" ${fields})
      endif()
    endforeach()
  endforeach()
  set(included common.json)
  _gencode_presets_document(document ${presets} 4 ${ARGN})
  emit(presets/${file} "${document}\n")
endfunction()

# Writes the table of archs against toolkits, one column for each toolkit that changes anything.
function(emit_architectures)
  _gencode_data_keys(toolkits toolkits)
  set(columns "")
  set(before "")
  set(head "| capability | generation |")
  set(rule "| --- | --- |")
  foreach(toolkit IN LISTS toolkits)
    _gencode_toolkit_archs(archs_${toolkit} ${toolkit})
    if(NOT archs_${toolkit} STREQUAL before)
      list(APPEND columns ${toolkit})
      string(APPEND head " ${toolkit} |")
      string(APPEND rule " --- |")
    endif()
    set(before "${archs_${toolkit}}")
  endforeach()
  set(
    text
    "# Architectures and toolkits\n\nGenerated from `data/` by `cmake -P tools/generate.cmake`.\n\n"
  )
  string(APPEND text "## Which toolkit builds which arch\n\nA column holds until the next one. ")
  string(APPEND text "`x` is the plain arch; `f` and `a` are its suffixes.\n\n${head}\n${rule}\n")
  _gencode_read_data(rows architectures)
  foreach(row IN LISTS rows)
    _gencode_unpack_architecture(row)
    _gencode_dotted(capability ${arch_number})
    set(cells "")
    foreach(toolkit IN LISTS columns)
      set(own "${archs_${toolkit}}")
      list(FILTER own INCLUDE REGEX "^${arch_number}[af]?$")
      list(TRANSFORM own REPLACE "^[0-9]+$" x)
      list(TRANSFORM own REPLACE "[0-9]+" "")
      list(JOIN own " " own)
      string(APPEND cells " ${own} |")
    endforeach()
    if(arch_traits MATCHES "tegra")
      string(APPEND arch_generation " (Tegra)")
    endif()
    if(cells MATCHES "x")
      string(APPEND text "| ${capability} | ${arch_generation} |${cells}\n")
    endif()
  endforeach()
  string(APPEND text "\n## Which driver reads a toolkit's PTX\n\n")
  string(APPEND text "| toolkit | PTX ISA | oldest driver branch |\n| --- | --- | --- |\n")
  _gencode_read_data(rows toolkits)
  foreach(row IN LISTS rows)
    string(REPLACE "|" " | " row "${row}")
    string(APPEND text "| ${row} |\n")
  endforeach()
  emit(docs/architectures.md "${text}")
endfunction()

_gencode_begin()
emit_presets(common.json TRUE)
emit_presets(devices.json FALSE include:texts:included)
emit_architectures()
