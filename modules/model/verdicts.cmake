# Whether the code of a binary runs on a GPU. Pure. It adds to coverage.cmake only what a planner
# need not know: the driver, and the cases where the evidence is open. A verdict is a value:
#
#   word                     SASS, PTX, uncertain, partial or none
#   images, isa              what the driver would load, and the newest PTX ISA in that, or ""
#   missing, missing_units   how many kernels cannot run, and how many units have no image at all
#   names, members           some of those kernels, and of the archive members that hold them
#   dispatch                 it is partial, but all the widest units are whole
#   built                    what is not served has been built for the GPU all the same
#   notes                    what could not be read, and all else that the user should know
_gencode_declare(
  verdict word images isa missing missing_units names members dispatch built notes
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
  foreach(name IN ITEMS real virtual open notes)
    set(${name} "")
  endforeach()
  list(FILTER images INCLUDE REGEX "-(real|virtual)")
  _gencode_global(isolated isolated)
  foreach(entry IN LISTS images)
    set(answer_note "")
    if(number IN_LIST isolated)
      _gencode_judge_image(answer ${entry} ${number} "${driver}")
    else()
      _gencode_serves(serves ${entry} ${number})
      string(REPLACE TRUE yes answer ${serves})
    endif()
    string(REGEX REPLACE ".*-(real|virtual).*" "\\1" kind ${entry})
    if(NOT driver STREQUAL "" AND answer MATCHES "yes|open" AND entry MATCHES "(.*)@(.*)")
      set(image ${CMAKE_MATCH_1})
      _gencode_driver_for_ptx(needed ${CMAKE_MATCH_2})
      if(driver VERSION_LESS needed)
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
  list(APPEND real ${virtual})
  set(${out} "${real}" PARENT_SCOPE)
  set(${out}_open "${open}" PARENT_SCOPE)
  set(${out}_notes "${notes}" PARENT_SCOPE)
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

_gencode_declare(survey parts hidden offered widest)

# Sets <out> to a survey of the live parts and the hidden members of a binary: a value with what the
# verdicts for all GPUs need.
function(_gencode_survey out survey_parts survey_hidden)
  _gencode_sum_parts(all "${survey_parts}")
  set(survey_offered "${all_offered}")
  _gencode_widest(survey_widest "${survey_parts}")
  _gencode_new(survey parts hidden offered widest)
  set(${out} ${survey} PARENT_SCOPE)
endfunction()

# Sorts the <parts> by what the GPU <number> gets of them, given its <usable> and <open> images:
#   <out>_served    the driver picks an image that holds them; those images are <out>_images
#   <out>_hole      it picks one that does not
#   <out>_open      it may load one that does
#   <out>_unknown, <out>_lto    what it would get cannot be read
#   <out>_lacking   there is no image for it
function(
  _gencode_sort_parts
  out
  parts
  number
  usable
  open
)
  foreach(name IN ITEMS served images hole)
    set(${name} "")
  endforeach()
  _gencode_parts_where(unknown "${parts}" images "[0-9af]+-unknown")
  set(picked_rest "${unknown_rest}")
  foreach(image IN LISTS usable)
    _gencode_parts_where(picked "${picked_rest}" images ${image})
    if(NOT picked STREQUAL "")
      _gencode_parts_where(held "${picked}" places ${image})
      list(APPEND served ${held})
      list(APPEND hole ${held_rest})
      if(NOT held STREQUAL "")
        list(APPEND images ${image})
      endif()
    endif()
  endforeach()
  string(JOIN "|" pattern none ${open})
  _gencode_parts_where(open "${picked_rest}" places "${pattern}")
  string(REGEX MATCHALL "[0-9af]+-lto" inputs "${open_rest}")
  list(REMOVE_DUPLICATES inputs)
  set(pattern none)
  foreach(input IN LISTS inputs)
    _gencode_linkable(linkable ${input} ${number}a-real)
    if(NOT linkable STREQUAL "")
      string(APPEND pattern "|${input}")
    endif()
  endforeach()
  _gencode_parts_where(lto "${open_rest}" images "${pattern}")
  set(lacking "${lto_rest}")
  foreach(
    name
    IN
    ITEMS served images hole open unknown lto lacking
  )
    set(${out}_${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets <out> to phrases for the parts with an <unknown> image or only <lto> code, and the <hidden>
# members.
function(_gencode_unread_phrases out unknown lto hidden)
  set(phrases "")
  set(kinds "unknown;lto")
  set(reasons "an image of an unknown kind;only LTO code, which no GPU runs until it is linked")
  foreach(kind reason IN ZIP_LISTS kinds reasons)
    if(NOT ${kind} STREQUAL "")
      _gencode_count_parts(some "${${kind}}")
      list(JOIN some_members ", " holder)
      if(holder STREQUAL "")
        _gencode_count_of(holder ${some_units} unit)
      endif()
      list(APPEND phrases "${holder}: ${reason}")
    endif()
  endforeach()
  if(NOT hidden STREQUAL "")
    _gencode_some_of(names 3 "${hidden}")
    list(APPEND phrases "${names}: the host compiler's LTO hides the GPU code")
  endif()
  set(${out} "${phrases}" PARENT_SCOPE)
endfunction()

# Sets <out> to the word of the verdict on <survey> for the GPU <number> under the CUDA <driver>.
# Sets the outputs of _gencode_sort_parts too, and <out>_notes and <out>_unread.
function(_gencode_verdict_word out survey number driver)
  _gencode_get(${survey} parts hidden offered)
  _gencode_usable_images(usable "${survey_offered}" ${number} "${driver}")
  _gencode_sort_parts(fate "${survey_parts}" ${number} "${usable}" "${usable_open}")
  _gencode_unread_phrases(fate_unread "${fate_unknown}" "${fate_lto}" "${survey_hidden}")
  # Variables serve no GPU by themselves, in a file that has kernels.
  _gencode_parts_where(data "${survey_parts}" holds data)
  set(running "${fate_served}")
  if(NOT data_rest STREQUAL "")
    list(REMOVE_ITEM running ${data} "")
  endif()
  set(fate_notes "${usable_notes}")
  if("${running}${fate_open}${fate_unread}" STREQUAL "")
    set(fate none)
    set(fate_images "")
  elseif(NOT running STREQUAL "" AND NOT "${fate_hole}${fate_lacking}" STREQUAL "")
    set(fate partial)
  elseif(NOT "${fate_open}${fate_unread}" STREQUAL "")
    set(fate uncertain)
  else()
    list(FILTER fate_notes INCLUDE REGEX "code needs")
    set(fate SASS)
    if(fate_images MATCHES "virtual")
      set(fate PTX)
    endif()
  endif()
  foreach(
    name
    IN
    ITEMS "" _served _images _hole _open _lacking _notes _unread
  )
    set(${out}${name} "${fate${name}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets <out> to the whole verdict for the same. The driver picks one image for each unit.
function(_gencode_verdict out survey number driver)
  _gencode_verdict_word(fate ${survey} ${number} "${driver}")
  _gencode_get(${survey} widest)
  set(verdict_word ${fate})
  string(REGEX MATCHALL "@[0-9.]+" isa "${fate_images}")
  list(SORT isa COMPARE NATURAL)
  string(REGEX MATCH "[0-9.]+$" verdict_isa "${isa}")
  _gencode_bare_images(verdict_images "${fate_images}")
  _gencode_count_parts(whole "${fate_lacking}")
  set(verdict_missing_units ${whole_units})
  set(missing "${fate_lacking}")
  list(APPEND missing ${fate_hole})
  _gencode_count_parts(verdict "${missing}")
  set(verdict_missing ${verdict_kernels})
  list(REMOVE_ITEM survey_widest ${fate_served} "")
  string(COMPARE EQUAL "${fate}${survey_widest}${fate_unread}" partial verdict_dispatch)
  # A hole in a device link is cured by building its input for the GPU; any other is the code's
  # doing.
  _gencode_parts_where(linked "${fate_hole}" inputs "[^ |]+")
  _gencode_parts_where(compiled "${linked}" inputs "${number}[af]?-[^ |]*")
  _gencode_parts_where(built "${fate_lacking};${fate_open}" images "${number}[af]?-real")
  string(REPLACE ";" "" unbuilt "${compiled_rest}${built_rest}")
  string(COMPARE EQUAL "${unbuilt}" "" verdict_built)
  set(verdict_notes "${fate_notes}")
  list(APPEND verdict_notes ${fate_unread})
  _gencode_new(verdict word images isa missing missing_units names members dispatch built notes)
  set(${out} ${verdict} PARENT_SCOPE)
endfunction()
