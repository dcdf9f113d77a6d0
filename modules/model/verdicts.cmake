# Whether the code of a binary runs on a GPU. Pure. It adds to coverage.cmake only what a planner
# need not know: the driver, and the cases where the evidence is open. A verdict is a value:
#
#   word                     SASS, PTX, uncertain, partial or none
#   images, isa              what the driver would load, and the newest PTX ISA in that, or ""
#   missing, missing_units   how many kernels cannot run, and how many units have no image at all
#   names, members           some of those kernels, and of the archive members that hold them
#   dispatch                 it is partial, but all the widest units are whole
#   built                    what is not served has been built for the GPU all the same
#   unread, notes            what could not be read; that and all else that the user should know
_gencode_declare(
  verdict word images isa missing missing_units names members dispatch built unread notes
)

# Sets <out> to yes, no or open for <image> on the GPU <number> under the CUDA <driver> ("" if that
# is unknown), and <out>_note to anything that the user should know about it.
function(_gencode_judge_image out image number driver)
  string(REGEX MATCH "^[0-9]+" base "${image}")
  _gencode_newest_name(newest ${number})
  _gencode_architecture(newest)
  set(note "")
  # Thor reports the name of its driver's time.
  if(arch_other_name AND NOT driver STREQUAL "")
    set(number ${newest})
    if(driver VERSION_LESS arch_first)
      set(number ${arch_other_name})
    endif()
  endif()
  _gencode_serves(serves ${image} ${number})
  set(answer no)
  if(serves AND NOT (base STREQUAL arch_other_name AND number EQUAL newest))
    set(answer yes)
  elseif(base STREQUAL arch_other_name)
    set(answer open)
    _gencode_dotted(shown ${newest})
    set(note "whether CUDA 12's sm_${base} code loads on a Thor that reports ${shown} is unknown")
  elseif(arch_other_name AND base EQUAL newest)
    set(note "sm_${base} code needs a CUDA ${arch_first} driver")
    if(driver STREQUAL "")
      set(answer yes)
    endif()
  elseif(arch_traits MATCHES "joins-([0-9.]+)|isolated" AND image MATCHES "^[0-9]+-real")
    set(joins "")
    if(arch_traits MATCHES "joins-([0-9.]+)")
      set(joins ${CMAKE_MATCH_1})
    endif()
    string(REGEX REPLACE ".$" "0" major "${number}")
    if(base LESS major OR base GREATER number)
      set(answer no)
    elseif(joins STREQUAL "")
      set(answer open)
      set(note "whether sm_${number} takes the SASS of other GPUs is unknown")
    elseif(driver STREQUAL "")
      set(answer open)
      set(
        note
        "other 8.x SASS runs on Orin only from CUDA ${joins} (JetPack 7.2) on: give --driver"
      )
    elseif(driver VERSION_GREATER_EQUAL joins)
      set(answer yes)
    endif()
  endif()
  set(${out} ${answer} PARENT_SCOPE)
  set(${out}_note "${note}" PARENT_SCOPE)
endfunction()

# Sorts the sorted <images> for one GPU: <out> gets those that it loads, the driver's favourite
# first, and <out>_open those that it may load. Sets <out>_notes.
function(_gencode_usable_images out images number driver)
  foreach(name IN ITEMS sass ptx open notes)
    set(${name} "")
  endforeach()
  list(FILTER images INCLUDE REGEX "-(real|virtual)")
  foreach(entry IN LISTS images)
    _gencode_judge_image(answer ${entry} ${number} "${driver}")
    set(kind sass)
    if(entry MATCHES "(.*)@(.*)" AND NOT answer STREQUAL "no")
      set(kind ptx)
      set(image ${CMAKE_MATCH_1})
      _gencode_driver_for_ptx(needed ${CMAKE_MATCH_2})
      if(NOT driver STREQUAL "" AND driver VERSION_LESS needed)
        set(answer no)
        set(answer_note "its PTX (${image}) needs a driver for CUDA ${needed}, not ${driver}")
      endif()
    endif()
    if(answer STREQUAL "yes")
      list(PREPEND ${kind} ${entry})
    elseif(answer STREQUAL "open")
      list(PREPEND open ${entry})
    endif()
    list(APPEND notes ${answer_note})
  endforeach()
  list(REMOVE_DUPLICATES notes)
  list(APPEND sass ${ptx})
  set(${out} "${sass}" PARENT_SCOPE)
  set(${out}_open "${open}" PARENT_SCOPE)
  set(${out}_notes "${notes}" PARENT_SCOPE)
endfunction()

# Sets <out> to the first of <choices> that is among <images>, or to "".
function(_gencode_first_among out choices images)
  foreach(choice IN LISTS choices)
    if(choice IN_LIST images)
      set(${out} ${choice} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${out} "" PARENT_SCOPE)
endfunction()

# Sets <out> to the <parts> whose units have SASS or PTX for the most majors. A library that chooses
# its kernels by GPU builds its general code for all, so those units tell which GPUs it means to
# serve.
function(_gencode_widest out parts)
  set(most 0)
  set(widest "")
  foreach(part IN LISTS parts)
    _gencode_unpack_part(part)
    set(images "${part_images}")
    if(NOT part_inputs STREQUAL "")
      set(images "${part_places}")
    endif()
    list(TRANSFORM images REPLACE "[0-9][af]?-.*" "")
    list(REMOVE_DUPLICATES images)
    list(LENGTH images width)
    if(width GREATER most)
      set(most ${width})
      set(widest "")
    endif()
    if(width EQUAL most)
      list(APPEND widest "${part}")
    endif()
  endforeach()
  set(${out} "${widest}" PARENT_SCOPE)
endfunction()

# Sets <out> to what the GPU <number> gets of <part>, given its <usable> and <open> images: served,
# hole (the driver picks an image that lacks this code), lacking, open or unread. Sets <out>_image
# to the driver's pick, and <out>_why for unread.
function(
  _gencode_judge_part
  out
  part
  number
  usable
  open
)
  _gencode_unpack_part(part)
  _gencode_first_among(image "${usable}" "${part_images}")
  _gencode_first_among(doubtful "${open}" "${part_places}")
  set(fate lacking)
  set(why "")
  if(part_images MATCHES "-unknown")
    set(fate unread)
    set(why "an image of an unknown kind")
  elseif(image IN_LIST part_places AND NOT image STREQUAL "")
    set(fate served)
  elseif(NOT image STREQUAL "")
    set(fate hole)
  elseif(NOT doubtful STREQUAL "")
    set(fate open)
  elseif(part_images MATCHES "-lto")
    _gencode_linkable(linkable "${part_images}" ${number}a-real)
    if(NOT linkable STREQUAL "")
      set(fate unread)
      set(why "only LTO code for it, which no GPU runs until it is linked")
    endif()
  endif()
  if(NOT why STREQUAL "")
    _gencode_some_of(holder 3 "${part_members}")
    if(holder STREQUAL "")
      set(holder "a unit")
    endif()
    set(why "${holder} holds ${why}")
  endif()
  set(${out} ${fate} PARENT_SCOPE)
  set(${out}_image "${image}" PARENT_SCOPE)
  set(${out}_why "${why}" PARENT_SCOPE)
endfunction()

# Sets <out> to the verdict's word, given the <fates> of the parts. Variables without kernels serve
# no GPU in a file that has kernels, so their fate comes as served-data.
function(_gencode_name_verdict out fates isa)
  set(served "served")
  if(fates MATCHES "(^|;)(served|hole|lacking|open|unread)(;|$)")
    set(served "served(;|$)")
  endif()
  if(NOT fates MATCHES "${served}|open|unread")
    set(${out} none PARENT_SCOPE)
  elseif(fates MATCHES "${served}" AND fates MATCHES "hole|lacking")
    set(${out} partial PARENT_SCOPE)
  elseif(fates MATCHES "open|unread")
    set(${out} uncertain PARENT_SCOPE)
  elseif(isa STREQUAL "")
    set(${out} SASS PARENT_SCOPE)
  else()
    set(${out} PTX PARENT_SCOPE)
  endif()
endfunction()

# Sets the fields of <verdict> that follow from its images, given the <fates> of the parts and the
# <notes> on the images.
function(_gencode_conclude verdict fates notes)
  _gencode_get(${verdict} images dispatch names members unread)
  string(REGEX MATCHALL "@[0-9.]+" isa "${verdict_images}")
  list(SORT isa COMPARE NATURAL)
  string(REGEX MATCH "[0-9.]+$" verdict_isa "${isa}")
  _gencode_bare_images(verdict_images "${verdict_images}")
  _gencode_name_verdict(verdict_word "${fates}" "${verdict_isa}")
  if(verdict_word MATCHES "SASS|PTX")
    list(FILTER notes INCLUDE REGEX "code needs")
  elseif(verdict_word STREQUAL "none")
    set(verdict_images "")
    set(verdict_isa "")
  endif()
  if(NOT verdict_word STREQUAL "partial" OR fates MATCHES "unread")
    set(verdict_dispatch FALSE)
  endif()
  foreach(name IN ITEMS names members unread)
    list(REMOVE_DUPLICATES verdict_${name})
    list(SUBLIST verdict_${name} 0 3 verdict_${name})
  endforeach()
  set(verdict_notes "${notes}")
  list(APPEND verdict_notes ${verdict_unread})
  _gencode_put(${verdict} word images isa dispatch names members unread notes)
endfunction()

# Sets <out> to the verdict on the live <parts> and the <hidden> members of a binary, for the GPU
# <number> under the CUDA <driver>. The driver picks one image for each unit.
function(
  _gencode_verdict
  out
  parts
  hidden
  number
  driver
)
  _gencode_sum_parts(all "${parts}")
  _gencode_usable_images(usable "${all_offered}" ${number} "${driver}")
  _gencode_widest(widest "${parts}")
  foreach(
    name
    IN
    ITEMS fates verdict_images verdict_names verdict_members verdict_unread
  )
    set(${name} "")
  endforeach()
  set(verdict_missing 0)
  set(verdict_missing_units 0)
  set(verdict_dispatch TRUE)
  set(verdict_built TRUE)
  foreach(part IN LISTS parts)
    _gencode_judge_part(fate "${part}" ${number} "${usable}" "${usable_open}")
    _gencode_unpack_part(part)
    if(fate STREQUAL "served")
      list(APPEND verdict_images ${fate_image})
    elseif(fate STREQUAL "unread")
      list(APPEND verdict_unread "${fate_why}")
    elseif(fate MATCHES "hole|lacking")
      math(EXPR verdict_missing "${verdict_missing} + ${part_kernels}")
      list(APPEND verdict_names ${part_names})
      list(APPEND verdict_members ${part_members})
    endif()
    if(fate STREQUAL "lacking")
      math(EXPR verdict_missing_units "${verdict_missing_units} + ${part_units}")
    endif()
    if(NOT fate STREQUAL "served" AND part IN_LIST widest)
      set(verdict_dispatch FALSE)
    endif()
    if(fate MATCHES "lacking|open" AND NOT ";${part_images}" MATCHES ";${number}[af]?-real")
      set(verdict_built FALSE)
    elseif(fate STREQUAL "hole" AND NOT ";${part_inputs}" MATCHES "^;$|;${number}[af]?-")
      set(verdict_built FALSE)
    endif()
    if(part_holds STREQUAL "data")
      string(APPEND fate -data)
    endif()
    list(APPEND fates ${fate})
  endforeach()
  if(NOT hidden STREQUAL "")
    _gencode_some_of(names 3 "${hidden}")
    list(APPEND verdict_unread "the host compiler's LTO hides the GPU code of ${names}")
    list(APPEND fates unread)
  endif()
  _gencode_new(verdict images missing missing_units names members dispatch built unread)
  _gencode_conclude(${verdict} "${fates}" "${usable_notes}")
  set(${out} ${verdict} PARENT_SCOPE)
endfunction()
