# What runs where. The planner, the header, the audit and `gencode check` all ask here.

# Sets <out> to whether <image> runs on the capability <number>. Thor goes by whichever name the
# caller gives, which must be the name that the image's toolkit has for it.
function(_gencode_serves out image number)
  string(REGEX MATCH "^(([0-9]+)[0-9])([af]?)-([rv])" image "${image}")
  set(serves FALSE)
  if(number EQUAL CMAKE_MATCH_1)
    set(serves TRUE)
  elseif(number GREATER CMAKE_MATCH_1 AND NOT "${CMAKE_MATCH_3}" STREQUAL "a")
    get_cmake_property(isolated _gencode_isolated)
    if("${CMAKE_MATCH_3}${CMAKE_MATCH_4}" STREQUAL "v")
      set(serves TRUE)
    elseif(NOT number IN_LIST isolated AND NOT CMAKE_MATCH_1 IN_LIST isolated)
      if(number LESS_EQUAL "${CMAKE_MATCH_2}9")
        set(serves TRUE)
      endif()
    endif()
  endif()
  set(${out} ${serves} PARENT_SCOPE)
endfunction()

# Sets <out> to the image that the driver would load on <number>, or to "". It prefers SASS to
# PTX, and then the last in our order. <images> is sorted.
function(_gencode_best_image out images number)
  set(best "")
  foreach(image IN LISTS images)
    _gencode_serves(serves ${image} ${number})
    if(serves AND (image MATCHES "real" OR NOT best MATCHES "real"))
      set(best ${image})
    endif()
  endforeach()
  set(${out} "${best}" PARENT_SCOPE)
endfunction()
