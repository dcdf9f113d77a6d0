# Writes the settings of the watcher: see watcher/settings.hpp.

# Appends a line to the text in the variable <text> for each escaped value that follows <key>.
function(_gencode_add_settings _gencode_text key)
  foreach(value IN LISTS ARGN)
    _gencode_unescape(value "${value}")
    string(APPEND ${_gencode_text} "${key} ${value}\n")
  endforeach()
  set(${_gencode_text} "${${_gencode_text}}" PARENT_SCOPE)
endfunction()

# Sets <out> to the escaped setting that puts the user's <value> in front of what the environment's
# <name> holds, with <separator> between them.
function(_gencode_prepend_variable out name value separator)
  _gencode_getenv(old ${name})
  if(NOT old STREQUAL "")
    string(APPEND value "${separator}${old}")
  endif()
  _gencode_escape(setting "${name}=${value}")
  set(${out} "${setting}" PARENT_SCOPE)
endfunction()

# Sets <out> to the settings that tell the watcher nvcc's options and CMake's.
function(_gencode_option_tables out)
  _gencode_nvcc_options(known)
  _gencode_nvcc_modes(modes)
  set(text "")
  _gencode_add_settings(text arch ${known_arch})
  _gencode_add_settings(text tool ${known_tool})
  _gencode_add_settings(text file ${known_file})
  _gencode_add_settings(text lone -dlto --dlink-time-opt -lto --lto)
  _gencode_add_settings(text mode ${modes})
  _gencode_add_settings(text valued -x --x -D -o --output-file -MF -MT -include --pre-include)
  _gencode_add_settings(text valued -rdc --relocatable-device-code)
  _gencode_add_settings(text source .cu .ptx)
  _gencode_add_settings(text host-source .c .cc .cpp .cxx .c++ .C .cuh .hip)
  _gencode_add_settings(text cmake-mode --build --install --open --workflow -E -P -N --version)
  _gencode_add_settings(
    text cmake-mode -version -h --find-package --system-information --list-presets
  )
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets <out> to the escaped variables that keep compiler caches from mixing up forced code with what
# the same command builds by itself. The watcher sees only some caches at work.
function(_gencode_cache_salt out run folder)
  _gencode_get(${run} items suffix switches)
  _gencode_version(version)
  set(salt "gencode ${version} ${run_items} ${run_suffix} ${run_switches}")
  file(WRITE "${folder}/salt" "${salt}")
  string(MD5 salt "${salt}")
  _gencode_prepend_variable(ccache CCACHE_EXTRAFILES "${folder}/salt" :)
  _gencode_prepend_variable(buildcache BUILDCACHE_HASH_EXTRA_FILES "${folder}/salt" :)
  _gencode_prepend_variable(sccache SCCACHE_C_CUSTOM_CACHE_BUSTER ${salt} -)
  set(${out} "${ccache};${buildcache};${sccache}" PARENT_SCOPE)
endfunction()

# Sets <out> to the escaped variables that have the <watcher> see each call of nvcc and of cmake.
function(_gencode_interception out watcher folder)
  _gencode_ready_program(library preload "${folder}")
  _gencode_return_on_error()
  # A build may record where it found cmake, so that place should outlive the run.
  _gencode_program_cache(links "${folder}")
  string(MD5 key "${watcher}")
  set(links "${links}/links-${key}")
  file(MAKE_DIRECTORY "${links}")
  if(NOT EXISTS "${links}/cmake")
    file(CREATE_LINK "${watcher}" "${links}/cmake" RESULT made SYMBOLIC)
  endif()
  set(variables "")
  if(library MATCHES "[ :]")
    # LD_PRELOAD cannot hold such a path, but the loader also takes a bare name.
    cmake_path(GET library FILENAME name)
    if(NOT EXISTS "${links}/${name}")
      file(CREATE_LINK "${library}" "${links}/${name}" RESULT made SYMBOLIC)
    endif()
    file(CREATE_LINK "${library}" "${folder}/${name}" SYMBOLIC)
    set(library "${links}/${name}")
    if(library MATCHES "[ :]")
      set(library "${folder}/${name}")
    endif()
    if(library MATCHES "[ :]")
      set(library ${name})
      _gencode_prepend_variable(variables LD_LIBRARY_PATH "${links}" :)
    endif()
  endif()
  _gencode_prepend_variable(preload LD_PRELOAD "${library}" :)
  _gencode_prepend_variable(path PATH "${links}" :)
  # AddressSanitizer insists on being the first library.
  _gencode_prepend_variable(asan ASAN_OPTIONS verify_asan_link_order=0 :)
  _gencode_escape(program "_GENCODE_WATCHER=${watcher}")
  _gencode_escape(place "_GENCODE_RUN=${folder}")
  list(
    APPEND variables
    "${preload}"
    "${path}"
    "${asan}"
    "${program}"
    "${place}"
  )
  set(${out} "${variables}" PARENT_SCOPE)
endfunction()

# Sets <out> to the escaped options that inject a CMake project with <run>, for the escaped
# <request>.
function(_gencode_injection_options out run request)
  _gencode_get(${run} suffix switches force)
  _gencode_inject_file(file)
  _gencode_escape(options "-DCMAKE_PROJECT_INCLUDE_BEFORE:FILEPATH=${file}")
  list(APPEND options "-DGENCODE_FOR:STRING=${request}")
  set(force OFF)
  if(run_force)
    set(force ON)
  endif()
  list(APPEND options -DGENCODE_FORCE:INTERNAL=${force})
  if(NOT run_suffix STREQUAL "")
    list(APPEND options -DGENCODE_SUFFIX=${run_suffix})
  endif()
  string(TOUPPER "${run_switches}" switches)
  list(TRANSFORM switches REPLACE ".+" "-DGENCODE_\\0=ON")
  list(APPEND options ${switches})
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# Writes the settings for <run> of the escaped <request> into <folder>, and sets <out> to the
# watcher. The command gets the escaped <variables> too.
function(
  _gencode_prepare_run
  out
  run
  request
  variables
  folder
)
  _gencode_get(${run} force blind)
  _gencode_ready_program(watcher watcher "${folder}")
  _gencode_return_on_error()
  if(run_blind STREQUAL "")
    _gencode_interception(more "${watcher}" "${folder}")
    _gencode_return_on_error()
    list(APPEND variables ${more})
  endif()
  if(run_force AND run_blind STREQUAL "")
    _gencode_cache_salt(more ${run} "${folder}")
    list(APPEND variables ${more})
  endif()
  string(REGEX REPLACE "[\r\n]+" "%4" request "${request}")
  _gencode_injection_options(options ${run} "${request}")
  # scikit-build and its like run a CMake of their own, and split this variable at spaces.
  set(words "${options}")
  list(FILTER words EXCLUDE REGEX "^-DGENCODE_FOR:")
  if(NOT words MATCHES " ")
    list(JOIN words " " words)
    _gencode_unescape(words "${words}")
    _gencode_prepend_variable(more CMAKE_ARGS "${words}" " ")
    list(APPEND variables "${more}")
  endif()
  _gencode_option_tables(text)
  _gencode_root(root)
  string(
    APPEND text
    "cmake ${CMAKE_COMMAND}\nscripts ${root}/modules/scripts\nforce ${run_force}\n"
  )
  _gencode_add_settings(text variable ${variables} "GENCODE_FOR=${request}" _GENCODE_SCRATCH=)
  _gencode_add_settings(text cmake-option ${options})
  file(WRITE "${folder}/settings" "${text}")
  file(TOUCH "${folder}/calls")
  _gencode_save_run(${run} "${folder}")
  set(${out} "${watcher}" PARENT_SCOPE)
endfunction()
