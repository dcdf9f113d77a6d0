# Keeps users' text as text.
#
# A CMake list is broken by ; [ ] and \, and our records by |. Text from outside is therefore
# escaped where it comes in, stays escaped in every list, record and message, and is unescaped
# where it goes out.

# Sets <out> to <text> without the characters that split or join list elements.
function(_gencode_escape out text)
  if(text MATCHES "[][%\\;|]")
    string(REPLACE "%" "%0" text "${text}")
    string(REPLACE "[" "%1" text "${text}")
    string(REPLACE "]" "%2" text "${text}")
    string(REPLACE "\\" "%3" text "${text}")
    string(REPLACE ";" "%4" text "${text}")
    string(REPLACE "|" "%5" text "${text}")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# The reverse of _gencode_escape.
function(_gencode_unescape out text)
  if(text MATCHES "%")
    string(REPLACE "%5" "|" text "${text}")
    string(REPLACE "%4" ";" text "${text}")
    string(REPLACE "%3" "\\" text "${text}")
    string(REPLACE "%2" "]" text "${text}")
    string(REPLACE "%1" "[" text "${text}")
    string(REPLACE "%0" "%" text "${text}")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Names the escapes, for patterns that must find those characters in escaped text. escaped_any is a
# pattern for all of them, and escaped_none one for a character that starts none.
macro(_gencode_name_escapes)
  set(escaped_percent "%0")
  set(escaped_open "%1")
  set(escaped_close "%2")
  set(escaped_backslash "%3")
  set(escaped_semicolon "%4")
  set(escaped_bar "%5")
  set(escaped_any "%.")
  set(escaped_none "[^%]")
endmacro()

# Sets <out> to the list of the pieces of the escaped <text> between each <separator>, which is not
# escaped.
function(_gencode_split_escaped out text separator)
  _gencode_escape(separator "${separator}")
  string(REPLACE "${separator}" ";" pieces "${text}")
  set(${out} "${pieces}" PARENT_SCOPE)
endfunction()

# The reverse of _gencode_split_escaped.
function(_gencode_join_escaped out pieces separator)
  _gencode_escape(separator "${separator}")
  string(REPLACE ";" "${separator}" text "${pieces}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets <out> to escaped <text> as one element of a list that users read. A list element cannot
# hold an unpaired bracket or end in a backslash, so those become parentheses and a slash.
function(_gencode_list_element out text)
  string(REGEX REPLACE "%1([^%]*(%[0345][^%]*)*)%2" "[\\1]" text "${text}")
  string(REPLACE "%1" "(" text "${text}")
  string(REPLACE "%2" ")" text "${text}")
  string(REGEX REPLACE "%3(%4|$)" "/\\1" text "${text}")
  string(REPLACE "%4" "%3%4" text "${text}")
  _gencode_unescape(text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Undoes what web pages, word processors and Windows do to typed text.
function(_gencode_plain_text out text)
  if(text MATCHES "[^ -~\t\n]")
    string(REGEX REPLACE "\r\n?" "\n" text "${text}")
    # UTF-8 of: no-break, figure, thin and narrow spaces; byte order mark and zero-width space.
    foreach(bytes IN ITEMS "194;160" "226;128;135" "226;128;137" "226;128;175")
      string(ASCII ${bytes} character)
      string(REPLACE "${character}" " " text "${text}")
    endforeach()
    foreach(bytes IN ITEMS "239;187;191" "226;128;139")
      string(ASCII ${bytes} character)
      string(REPLACE "${character}" "" text "${text}")
    endforeach()
    string(REGEX REPLACE "®|™" "" text "${text}")
    string(REGEX REPLACE "“|”" "\"" text "${text}")
    string(REGEX REPLACE "‘|’" "'" text "${text}")
    string(REGEX REPLACE "‐|‑|–|—|−" "-" text "${text}")
  endif()
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether <text> is well-formed UTF-8.
function(_gencode_is_utf8 out text)
  foreach(byte IN ITEMS 128 143 144 159 160 191 194 223 224 225 236 237 238 239 240 241 243 244 255)
    string(ASCII ${byte} b${byte})
  endforeach()
  set(more "[${b128}-${b191}]")
  set(
    forms
    "[${b194}-${b223}]${more}"
    "${b224}[${b160}-${b191}]${more}"
    "[${b225}-${b236}${b238}${b239}]${more}${more}"
    "${b237}[${b128}-${b159}]${more}"
    "${b240}[${b144}-${b191}]${more}${more}"
    "[${b241}-${b243}]${more}${more}${more}"
    "${b244}[${b128}-${b143}]${more}${more}"
  )
  list(JOIN forms "|" character)
  string(REGEX REPLACE "${character}" "." text "${text}")
  if(text MATCHES "[${b128}-${b255}]")
    set(${out} FALSE PARENT_SCOPE)
  else()
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()
