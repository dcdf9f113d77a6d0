# Which of the builder's inputs is the request.
#
# An input is the record source|variable|origin|text. The source is its name in messages, and the
# origin is normal, cache, environment, remembered or project. The cache entry GENCODE_REMEMBERED,
# which later releases must go on reading, is <name>=<request> for the last one from the
# environment.

# Splits the input in the variable <input> into input_* variables.
macro(_gencode_unpack_input input)
  _gencode_unpack(${input} input_source input_variable input_origin input_text)
endmacro()

# Appends an input to the list variable <list>, unless the user's <text> counts as unset.
function(_gencode_add_input list source variable origin text)
  _gencode_is_unset(is_unset "${text}")
  if(NOT is_unset)
    _gencode_escape(text "${text}")
    set(${list} ${${list}} "${source}|${variable}|${origin}|${text}" PARENT_SCOPE)
  endif()
endfunction()

# Sets <out> to what tells that we gave <variable> the <value>.
function(_gencode_mark out variable value)
  string(MD5 mark "${variable}=${value}")
  set(${out} ${mark} PARENT_SCOPE)
endfunction()

# Sets <out> to the inputs for the CMake <variable> and the environment's <name>, strongest first,
# as the <call> sees them. <marks> are those of our own values, and <chosen> is the input in force.
function(_gencode_inputs_of out variable name call marks chosen)
  set(inputs "")
  _gencode_environment(environment ${name})
  _gencode_builders_entry(cached ${variable} ${call})
  _gencode_is_normal_variable(normal ${variable})
  if(normal)
    set(value "${${variable}}")
    _gencode_mark(mark ${variable} "${value}")
    _gencode_unpack_input(chosen)
    if(mark IN_LIST marks)
      if("${input_variable} ${input_origin}" STREQUAL "${variable} normal")
        # Our result has replaced the very variable that held the request.
        list(APPEND inputs "${chosen}")
      endif()
    elseif(NOT value STREQUAL cached AND NOT value STREQUAL environment)
      # (find_package(Torch) copies the environment into a variable, and projects CMake's default.)
      if(NOT "automatic=${value}" STREQUAL "${_GENCODE_CACHED_ARCHITECTURES}")
        _gencode_add_input(inputs ${variable} ${variable} normal "${value}")
      endif()
    endif()
  endif()
  # A hidden cache entry still counts: find_package(Torch) hides the builder's behind OFF.
  _gencode_add_input(inputs ${variable} ${variable} cache "${cached}")
  set(before "${inputs}")
  _gencode_add_input(inputs "the environment's ${name}" ${name} environment "${environment}")
  # Each wheel has a configure of its own, though scikit-build-core may keep the build folder.
  if(
    inputs STREQUAL before
    AND NOT SKBUILD_STATE STREQUAL "wheel"
    AND GENCODE_REMEMBERED MATCHES "^${name}=(.*)"
  )
    set(source "an earlier environment's ${name} (remembered)")
    _gencode_add_input(inputs "${source}" ${name} remembered "${CMAKE_MATCH_1}")
  endif()
  set(${out} "${inputs}" PARENT_SCOPE)
endfunction()

# Sets <out> to all the inputs that are set, strongest first. The project's own are not among them.
function(_gencode_builder_inputs out call marks chosen)
  _gencode_request_variables(variables)
  set(inputs "")
  foreach(variable name IN ZIP_LISTS variables variables_environment)
    _gencode_inputs_of(more ${variable} ${name} ${call} "${marks}" "${chosen}")
    list(APPEND inputs ${more})
  endforeach()
  set(${out} "${inputs}" PARENT_SCOPE)
endfunction()

# Sets `error` unless each of the user's <names> is a variable that holds a request.
function(_gencode_check_ignored names)
  _gencode_request_variables(known)
  list(APPEND known ${known_environment})
  list(REMOVE_DUPLICATES known)
  list(REMOVE_ITEM names ${known})
  if(NOT names STREQUAL "")
    list(JOIN names ", " names)
    _gencode_escape(names "${names}")
    list(JOIN known ", " known)
    set(error "IGNORE names ${names}, which gencode_select does not read.\n  It reads ${known}.")
    _gencode_return_on_error()
  endif()
endfunction()

# Sets <out> to <inputs> without those from the variables <ignored>.
function(_gencode_without_ignored out inputs ignored)
  foreach(name IN LISTS ignored)
    list(FILTER inputs EXCLUDE REGEX "^[^|]*\\|${name}\\|")
  endforeach()
  set(${out} "${inputs}" PARENT_SCOPE)
endfunction()

# Sets <out> to <inputs> without the variables that `gencode run` has set, all for one request.
function(_gencode_without_own_inputs out inputs)
  set(kept "")
  foreach(input IN LISTS inputs)
    _gencode_unpack_input(input)
    _gencode_getenv(own "_GENCODE_RUN_${input_variable}")
    _gencode_escape(own "${own}")
    if(NOT input_origin STREQUAL "environment" OR NOT own STREQUAL input_text)
      list(APPEND kept "${input}")
    endif()
  endforeach()
  set(${out} "${kept}" PARENT_SCOPE)
endfunction()

# Updates what the build folder remembers once <input> has been accepted. A refused request is not
# remembered, so it cannot outlive its correction.
function(_gencode_remember_input input)
  _gencode_unpack_input(input)
  if(input_origin STREQUAL "environment")
    _gencode_unescape(text "${input_text}")
    # A cache entry holds one line.
    string(REGEX REPLACE "[\r\n]+" ";" text "${input_variable}=${text}")
    set(GENCODE_REMEMBERED "${text}" CACHE INTERNAL "A request from the environment")
  elseif(input_origin STREQUAL "cache")
    unset(GENCODE_REMEMBERED CACHE)
  endif()
endfunction()
