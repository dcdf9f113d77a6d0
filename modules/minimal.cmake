# MINIMAL: the fewest SASS images that give SASS to every GPU.
include_guard(GLOBAL)

# Points each "gpu" row of plan_rows at an image that is built anyway, where one serves it and
# has at least the suffix that the row needs. SASS serves upwards only, so taking the GPUs from
# the lowest up leaves the fewest.
function(_gencode_minimal_rows)
  set(kept "")
  set(wanted "")
  foreach(row IN LISTS plan_rows)
    _gencode_unpack_row(row)
    if(row_image MATCHES "^([0-9]+)([af]?)-real")
      if(row_role STREQUAL "exact")
        list(APPEND kept ${row_image})
      else()
        # Within one number the strongest suffix goes first: a, f, then plain.
        list(APPEND wanted "${CMAKE_MATCH_1}${CMAKE_MATCH_2}z|${row_image}|${row_number}")
      endif()
    endif()
  endforeach()
  list(REMOVE_DUPLICATES kept)
  list(REMOVE_DUPLICATES wanted)
  list(SORT wanted COMPARE NATURAL)

  foreach(want IN LISTS wanted)
    _gencode_unpack(want order image number)
    set(candidates "${kept}")
    if(image MATCHES "a-")
      list(FILTER candidates INCLUDE REGEX "a-")
    elseif(image MATCHES "f-")
      list(FILTER candidates INCLUDE REGEX "[af]-")
    endif()
    _gencode_sort_images(candidates)
    _gencode_best_image(substitute "${candidates}" ${number})
    if(substitute STREQUAL "")
      list(APPEND kept ${image})
    elseif(NOT substitute STREQUAL image)
      list(
        TRANSFORM plan_rows
        REPLACE "^(gpu\\|.*\\|${number})\\|${image}\\|.*" "\\1|${substitute}|MINIMAL: shares it"
      )
    endif()
  endforeach()
  set(plan_rows "${plan_rows}" PARENT_SCOPE)
endfunction()
