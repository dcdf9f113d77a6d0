# Finds the files that `gencode check` is to read in what it was given.
include_guard(GLOBAL)

# Sets <out> to the escaped paths, relative and sorted, of the files under <folder>. file(GLOB)
# would take brackets in the folder's name for a pattern, and split names at semicolons.
function(_gencode_files_under out folder)
  execute_process(
    COMMAND find -L . -type f
    WORKING_DIRECTORY "${folder}"
    OUTPUT_VARIABLE listing
    ERROR_VARIABLE complaint
    RESULT_VARIABLE status
  )
  if(NOT status EQUAL 0 AND NOT complaint MATCHES "loop")
    string(STRIP "${complaint}" complaint)
    _gencode_escape(complaint "${complaint} (status ${status})")
    set(error "cannot be searched: ${complaint}" PARENT_SCOPE)
  endif()
  _gencode_escape(listing "${listing}")
  string(REGEX MATCHALL "\n\\./[^\n]+" files "\n${listing}")
  string(REPLACE "\n./" "" files "${files}")
  list(SORT files)
  set(${out} "${files}" PARENT_SCOPE)
endfunction()

# Unpacks the wheel or other zip file <path> into <folder>.
function(_gencode_unpack_wheel path folder)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E tar tvf "${path}"
    OUTPUT_VARIABLE listing
    RESULT_VARIABLE status
    ERROR_QUIET
  )
  # A zip file ends with its directory, which an unpacker that reads from the start does not miss.
  file(SIZE "${path}" size)
  set(offset 0)
  if(size GREATER 66000)
    math(EXPR offset "${size} - 66000")
  endif()
  file(READ "${path}" tail OFFSET ${offset} HEX)
  if(listing MATCHES "[ /]\\.\\./| /|(^|\n)l")
    set(error "holds links, or paths that lead out of it, so it is not unpacked.")
  elseif(status EQUAL 0 AND tail MATCHES "504b0506")
    file(MAKE_DIRECTORY "${folder}")
    execute_process(
      COMMAND "${CMAKE_COMMAND}" -E tar xf "${path}"
      WORKING_DIRECTORY "${folder}"
      RESULT_VARIABLE status
      OUTPUT_QUIET
      ERROR_QUIET
    )
  else()
    set(status 1)
  endif()
  if(error STREQUAL "" AND NOT status EQUAL 0)
    set(error "is truncated or damaged: it cannot be unpacked.")
  endif()
  _gencode_return_on_error()
endfunction()
