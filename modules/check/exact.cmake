# --exact: whether a binary holds just the images of a plan.

# Compares the live <parts> with the images <planned>. Sets <out>_missing and <out>_surplus for the
# file as a whole, <out>_uneven to the planned images that only some of its code has, and
# <out>_dispatch to whether its widest units have them all.
function(_gencode_compare_images out parts planned)
  _gencode_sum_parts(held "${parts}")
  set(missing "${planned}")
  list(REMOVE_ITEM missing ${held} "")
  set(surplus "${held}")
  list(REMOVE_ITEM surplus ${planned} "")
  set(uneven "")
  set(dispatch TRUE)
  _gencode_widest(widest "${parts}")
  foreach(part IN LISTS parts)
    _gencode_unpack_part(part)
    if(part_inputs STREQUAL "" OR NOT part_holds STREQUAL "data")
      _gencode_bare_images(places "${part_places}")
      set(lacking "${planned}")
      list(REMOVE_ITEM lacking ${places} ${missing} "")
      list(APPEND uneven ${lacking})
      if(NOT lacking STREQUAL "" AND part IN_LIST widest)
        set(dispatch FALSE)
      endif()
    endif()
  endforeach()
  _gencode_sort_images(uneven)
  foreach(name IN ITEMS missing surplus uneven dispatch)
    set(${out}_${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets <out> to lines, <out>_json to an object and <out>_ok, for the live <parts> against <planned>.
# <allow> is partial, dispatch or "".
function(_gencode_report_exact out parts planned allow)
  _gencode_compare_images(diff "${parts}" "${planned}")
  set(faults "")
  set(titles "it lacks;it also holds;some of its code lacks")
  set(kinds "missing;surplus;uneven")
  foreach(kind title IN ZIP_LISTS kinds titles)
    if(NOT diff_${kind} STREQUAL "")
      list(JOIN diff_${kind} " " images)
      list(APPEND faults "${title} ${images}")
    endif()
  endforeach()
  set(ok FALSE)
  if("${diff_missing}${diff_surplus}" STREQUAL "")
    if(
      faults STREQUAL ""
      OR allow MATCHES "partial"
      OR (allow MATCHES "dispatch" AND diff_dispatch)
    )
      set(ok TRUE)
    endif()
  endif()
  list(JOIN planned " " images)
  if(ok)
    set(lines "  exact: it holds just ${images}")
  else()
    set(lines "  not exact: the request gives ${images}")
  endif()
  list(TRANSFORM faults PREPEND "      ")
  list(APPEND lines ${faults})
  _gencode_json_object(
    json ok:bool:ok images:texts:planned missing:texts:diff_missing surplus:texts:diff_surplus
    uneven:texts:diff_uneven
  )
  set(${out} "${lines}" PARENT_SCOPE)
  set(${out}_json "${json}" PARENT_SCOPE)
  set(${out}_ok ${ok} PARENT_SCOPE)
endfunction()
