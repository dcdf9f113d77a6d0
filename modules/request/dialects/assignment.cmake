# A line that sets a variable to the list: in a Dockerfile, a shell, CMake, make, YAML, Python or
# Spack.
function(_gencode_dialect_assignment out text)
  _gencode_name_escapes()
  set(word "[A-Za-z0-9_]")
  set(name "${word}*(_ARCH|ARCHS|ARCH_|CAPABILIT|GENCODE|_CAP)${word}*")
  string(APPEND name "|${word}*(cuda_arch|cudaarchs|arch_list|compute_capabilit|gpu_arch)${word}*")
  string(APPEND name "|cuda:archs")
  set(quote "[\"']?")
  set(${out}_rest "${text}" PARENT_SCOPE)
  # What else such a line holds.
  string(REGEX REPLACE "(^|\n)[^\n=]* (cuda_arch=[0-9af,]+)[^\n]*" "\n\\2" text "${text}")
  string(REGEX REPLACE " #[^\n]*| ?${escaped_backslash}$" "" text " ${text}")
  string(REGEX REPLACE "set\\( ?(${name}) ([^)]*)\\)" " \\1=\\4" text "${text}")
  string(REGEX REPLACE " CACHE STRING[^\n]*" "" text "${text}")
  string(REGEX REPLACE "(ENV|ARG|setenv) (${name}) " "\\1 \\2=" text "${text}")
  set(environment "\\$[Ee]nv:|os\\.environ${escaped_open}")
  set(lead "[ \n](-D|${environment}|--(repo|action)_env[= ]|--@?[a-z_]*//)?${quote}")
  set(sign "${quote}(${escaped_close})?(:[A-Z]+)? ?([?:+]?=|: ) ?")
  if(NOT text MATCHES "${lead}(${name})")
    return()
  endif()
  string(REGEX REPLACE "${lead}(${name})" "\n@\\3" text "${text}")
  string(
    REGEX REPLACE "(^|\n) ?(ENV|ARG|RUN|export|set|setenv|env|declare -x|cmake|build|-)( |\n)" "\n"
    text "${text}"
  )
  string(REGEX REPLACE "(^|[ \n])(-D)?[A-Z][A-Z0-9_]*=(\"[^\"]*\"|[^ \n]*)" " " text "${text}")
  # OpenCV's CUDA_ARCH_PTX is the one list that means PTX.
  while(text MATCHES "(\n@${word}*_PTX${sign}([^@]*))")
    set(whole "${CMAKE_MATCH_1}")
    string(REGEX REPLACE "([0-9]+)\\.?([0-9])" "compute_\\1\\2" value "${CMAKE_MATCH_5}")
    string(REPLACE "${whole}" "\n${value}" text "${text}")
  endwhile()
  string(REGEX REPLACE "\n@(${word}|:archs)+${sign}" "\n" text "${text}")
  string(REPLACE "\n@" "\n" text "${text}")
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
