# A printed list, set or tuple: ['sm_80', 'compute_90'], and (8, 6) for a capability.
function(_gencode_dialect_python out text)
  string(REGEX REPLACE "\\(([1-9][0-9]?), ?([0-9])\\)" "\\1.\\2" text "${text}")
  string(STRIP "${text}" text)
  if(text MATCHES "^%1(.*)%2$|^\\((.*)\\)$|^{(.*)}$")
    set(text "${CMAKE_MATCH_1}${CMAKE_MATCH_2}${CMAKE_MATCH_3}")
  endif()
  set(${out}_rest "${text}" PARENT_SCOPE)
endfunction()
