# Writes the files that are made from data/: presets/*.json, docs/architectures.md, the tables of
# Gencode::jit, and the shell completions.
#   cmake -P tools/generate.cmake                 rewrites them
#   cmake -DCHECK=ON -P tools/generate.cmake      fails if one is stale
cmake_minimum_required(VERSION 3.22...4.4)
set(root "${CMAKE_CURRENT_LIST_DIR}/..")
include("${root}/modules/core.cmake")
_gencode_include(catalog suggest)
_gencode_include(output presets)
_gencode_include(cli grammar)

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

# Writes the facts that include/gencode/jit.hpp needs.
function(emit_jit_tables)
  _gencode_read_data(rows architectures)
  _gencode_global(isolated isolated)
  set(lines "")
  foreach(row IN LISTS rows)
    _gencode_unpack_architecture(row)
    set(cells ${arch_number})
    foreach(version IN ITEMS "${arch_first}" "${arch_last}" "${arch_first_a}")
      string(REGEX REPLACE "\\." "0" version "${version}")
      math(EXPR version "0${version}")
      list(APPEND cells ${version})
    endforeach()
    math(EXPR other "0${arch_other_name}")
    set(alone false)
    if(arch_number IN_LIST isolated)
      set(alone true)
    endif()
    list(JOIN cells ", " cells)
    string(APPEND lines "    {${cells}, ${other}, ${alone}},\n")
  endforeach()
  string(
    CONCAT text
    "// Generated from data/architectures.tsv by tools/generate.cmake. Not part of the interface.\n"
    "#pragma once\n\nnamespace gencode::jit_detail {\n\n"
    "// Toolkits are as 1208 for 12.8, and 0 stands for none.\nstruct Arch {\n  int number;\n"
    "  int first;\n  int last;\n  int first_a;\n  int other_name;\n  bool isolated;\n};\n\n"
    "// clang-format off\ninline constexpr Arch archs[] = {\n${lines}};\n// clang-format on\n\n"
    "} // namespace gencode::jit_detail\n"
  )
  emit(include/gencode/jit_tables.hpp "${text}")
endfunction()

# Writes the completions for bash and zsh.
function(emit_completions)
  _gencode_cli_commands(commands)
  set(options "")
  foreach(command IN LISTS commands)
    _gencode_cli_grammar(takes ${command})
    list(JOIN takes_switches " --" switches)
    list(FILTER takes_valued EXCLUDE REGEX "^x-")
    list(JOIN takes_valued " --" valued)
    string(APPEND options "    *,${command},*,-*) choices='--${switches} --${valued} --help' ;;\n")
  endforeach()
  _gencode_known_names(gpus "")
  list(FILTER gpus INCLUDE REGEX "^[-a-z0-9]+$")
  list(SORT gpus)
  _gencode_format_names(formats)
  list(APPEND formats json)
  _gencode_data_keys(toolkits toolkits)
  _gencode_data_keys(features features)
  foreach(
    name
    IN
    ITEMS commands gpus formats toolkits features
  )
    list(JOIN ${name} " " ${name})
  endforeach()
  string(REPEAT "[^ ]+ " 6 words)
  string(REGEX REPLACE "(${words}[^ ]+) " "\\1\n    " gpus "${gpus}")
  set(shells "bash;zsh")
  set(files "gencode.bash;_gencode")
  foreach(shell file IN ZIP_LISTS shells files)
    file(READ "${root}/tools/completion/completion.${shell}.in" text)
    string(CONFIGURE "${text}" text @ONLY)
    emit(tools/completion/${file} "${text}")
  endforeach()
endfunction()

_gencode_begin()
emit_jit_tables()
emit_completions()
emit_presets(common.json TRUE)
emit_presets(devices.json FALSE include:texts:included)
emit_architectures()
