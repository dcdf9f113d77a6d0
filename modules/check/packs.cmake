# Unpacks archives: wheels, zip and tar files, conda packages, and the layers of container images.

# Sets <out> to the paths in <lines>, each as /a/b/ in lower case.
function(_gencode_plain_paths out lines)
  string(TOLOWER "${lines}" lines)
  list(TRANSFORM lines REPLACE ".+" "/\\0/")
  string(REPLACE "%3" "/" lines "${lines}")
  string(REGEX REPLACE "/(\\.?/)+" "/" lines "${lines}")
  set(${out} "${lines}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether one of <paths> leads through one of <links>. Both are plain paths.
function(_gencode_leads_through out paths links)
  set(${out} FALSE PARENT_SCOPE)
  foreach(link IN LISTS links)
    set("_gencode_link_${link}" TRUE)
  endforeach()
  while(NOT paths STREQUAL "" AND NOT links STREQUAL "")
    list(TRANSFORM paths REPLACE "[^/]+/$" "")
    list(REMOVE_DUPLICATES paths)
    list(REMOVE_ITEM paths "/" "")
    foreach(path IN LISTS paths)
      if(DEFINED "_gencode_link_${path}")
        set(${out} TRUE PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endwhile()
endfunction()

# Sets `error` unless all that the escaped <listing> of `tar tv` names stays in the folder that it
# is unpacked in, and takes at most <cap> bytes. CMake follows links and .. as it writes.
function(_gencode_check_listing listing cap)
  string(REGEX MATCHALL "[^\r\n]+" lines "${listing}")
  set(head "^(.)[-a-zA-Z+]+ +[0-9]+ [^ ]+ +[^ ]+ +([0-9,]+) +[^ ]+ +[^ ]+ +[0-9:]+ (.*)")
  set(strays "${lines}")
  list(FILTER strays EXCLUDE REGEX "${head}")
  list(TRANSFORM lines REPLACE "${head}" "0\\2" OUTPUT_VARIABLE sizes)
  list(FILTER sizes INCLUDE REGEX "^[0-9]+$")
  set(total 0)
  foreach(size IN LISTS sizes)
    if(size GREATER cap OR total GREATER cap)
      set(total ${cap}0)
      break()
    endif()
    math(EXPR total "${total} + ${size}")
  endforeach()
  list(TRANSFORM lines REPLACE "${head}" "\\1\\3")
  set(soft "${lines}")
  list(FILTER soft INCLUDE REGEX "^l")
  list(FILTER lines EXCLUDE REGEX "^l")
  set(hard "${lines}")
  list(FILTER hard INCLUDE REGEX " link to ")
  set(odd FALSE)
  if(NOT strays STREQUAL "" OR lines MATCHES " -> " OR soft MATCHES " -> [^;]* -> ")
    # Only a name that imitates the listing does this.
    set(odd TRUE)
  endif()
  list(TRANSFORM soft REPLACE "^.(.*) -> .*" "\\1")
  list(TRANSFORM lines REPLACE "^.(.*)" "\\1")
  string(REPLACE " link to " ";" names "${lines}")
  list(TRANSFORM hard REPLACE ".* link to (.*)" "\\1/x")
  _gencode_plain_paths(links "${soft}")
  _gencode_plain_paths(paths "${names};${soft};${hard}")
  _gencode_leads_through(through "${paths}" "${links}")
  if(odd OR through OR paths MATCHES "/\\.\\./" OR ";${names};${soft}" MATCHES ";(/|%3|[A-Za-z]:)")
    set(error "holds paths that lead out of it, so it is not unpacked." PARENT_SCOPE)
  elseif(total GREATER cap)
    set(error "is past a cap: it unpacks to more than 200 times its size and 1 GiB." PARENT_SCOPE)
  endif()
endfunction()

# Unpacks the archive <path> into <folder>.
function(_gencode_unpack_archive path folder)
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E tar tvf "${path}"
    OUTPUT_VARIABLE listing
    RESULT_VARIABLE status
    ERROR_QUIET
  )
  # A zip file ends with its directory, which an unpacker that reads from the start does not miss.
  file(SIZE "${path}" size)
  file(READ "${path}" start LIMIT 2 HEX)
  set(offset 0)
  if(size GREATER 66000)
    math(EXPR offset "${size} - 66000")
  endif()
  file(READ "${path}" tail OFFSET ${offset} HEX)
  if(start STREQUAL "504b" AND NOT tail MATCHES "504b0506")
    set(status 1)
  elseif(status EQUAL 0)
    _gencode_escape(listing "${listing}")
    math(EXPR cap "${size} * 200 + (1 << 30)")
    _gencode_check_listing("${listing}" ${cap})
    _gencode_return_on_error()
    file(MAKE_DIRECTORY "${folder}")
    execute_process(
      COMMAND "${CMAKE_COMMAND}" -E tar xf "${path}"
      WORKING_DIRECTORY "${folder}"
      RESULT_VARIABLE status
      OUTPUT_QUIET
      ERROR_QUIET
    )
  endif()
  if(NOT status EQUAL 0)
    set(error "is truncated or damaged, or packed in a way that CMake cannot open.")
    set(error "${error} Unpack it, and check what it holds." PARENT_SCOPE)
  endif()
endfunction()
