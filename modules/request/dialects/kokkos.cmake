# AMPERE80, and -DKokkos_ARCH_HOPPER90=ON. Kokkos builds SASS and PTX for them.
function(_gencode_dialect_kokkos out text)
  _gencode_generations(generations)
  list(JOIN generations "|" generations)
  string(REGEX MATCHALL "[^ ,\n\"']+|[ ,\n\"']+" words "${text}")
  set(rest "")
  foreach(word IN LISTS words)
    string(TOLOWER "${word}" lower)
    if(
      lower
        MATCHES
        "^((-d)?kokkos_arch[_=]|--arch=)?(${generations})([0-9]+)(:bool)?(=([a-z0-9]+))?$"
    )
      set(generation ${CMAKE_MATCH_3})
      set(number ${CMAKE_MATCH_4})
      set(value "${CMAKE_MATCH_7}")
      _gencode_architecture(number)
      if(value MATCHES "^(off|0|false|no)$")
        set(word "")
      elseif(arch_generation STREQUAL generation)
        set(word ${number})
      endif()
    elseif(lower MATCHES "^-dkokkos_enable_")
      set(word "")
    endif()
    string(APPEND rest "${word}")
  endforeach()
  set(${out}_rest "${rest}" PARENT_SCOPE)
endfunction()
