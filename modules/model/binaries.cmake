# A file with GPU code, as the reader describes it: a value with these fields.
#
#   name, kind   binary, object (of the host), image (bare GPU code), packed or unreadable
#   machine      the host's CPU, or ""
#   toolkit      the newest that made an image, as 129 for CUDA 12.9; or ""
#   problem      why it is unreadable
#   parts        see below
#   hidden       members whose CUDA code only a linker can see
#   lacks        compression libraries that were needed and missing
#   sizes        records for _gencode_unpack_size
#
# A unit is one fatbin. A part stands for the kernels that are in the same images of like units.
#   holds            kernels; unlinked (kernels that no image of the device link has); data (no
#                    kernels, but variables or device functions); unread (headers alone)
#   units, kernels   counts. A unit counts in the first of its parts.
#   images           those from which the driver chooses, as 90a-real, 80-virtual@<PTX ISA>, 90-lto
#   places           those of them that hold the kernels
#   inputs           what was compiled, if that went into a device link
#   embedded, id     whether it lies among data; what tells it from others, if that was asked for
#   names, members   some of its kernels, and of the archive members that hold it
_gencode_declare(binary name kind machine toolkit problem parts hidden lacks sizes)

# Splits the part in the variable <part> into part_* variables; those with several values are lists.
macro(_gencode_unpack_part part)
  _gencode_unpack(
    ${part}
    part_holds part_units part_kernels part_images part_places part_inputs part_embedded part_id
    part_names part_members
  )
  string(REPLACE " " ";" part_images "${part_images}")
  string(REPLACE " " ";" part_places "${part_places}")
  string(REPLACE " " ";" part_inputs "${part_inputs}")
  string(REPLACE "\t" ";" part_names "${part_names}")
  string(REPLACE "\t" ";" part_members "${part_members}")
endmacro()

# Splits the record in the variable <size> into size_of (image, unit or kernel), _bytes and _name.
macro(_gencode_unpack_size size)
  _gencode_unpack(${size} size_of size_bytes size_name)
endmacro()

# Sets <out> to <images> without their PTX versions, sorted.
function(_gencode_bare_images out images)
  string(REGEX REPLACE "@[0-9.]+" "" images "${images}")
  _gencode_sort_images(images)
  set(${out} "${images}" PARENT_SCOPE)
endfunction()

# Sets <out> to the SASS among <images> into which nvlink can take one of the <inputs>.
function(_gencode_linkable out inputs images)
  list(FILTER images INCLUDE REGEX "-real")
  list(TRANSFORM inputs REPLACE "-(lto|virtual).*" "-virtual")
  set(linkable "")
  foreach(image IN LISTS images)
    string(REGEX MATCH "^[0-9]+" number "${image}")
    foreach(input IN LISTS inputs)
      _gencode_serves(serves ${input} ${number})
      if(serves AND (image MATCHES "a-r" OR NOT input MATCHES "^[0-9]+a"))
        list(APPEND linkable ${image})
        break()
      endif()
    endforeach()
  endforeach()
  set(${out} "${linkable}" PARENT_SCOPE)
endfunction()

# Sets <out> to the <parts> that matter at run time, with what a device link made of them. A link
# drops the kernels that nothing uses, and also those that it has no code for; only those are holes.
function(_gencode_live_parts out parts)
  set(live "")
  foreach(part IN LISTS parts)
    _gencode_unpack_part(part)
    if(NOT part_inputs STREQUAL "" AND NOT part_holds STREQUAL "kernels")
      _gencode_linkable(linkable "${part_inputs}" "${part_images}")
      if(part_holds STREQUAL "unlinked" AND NOT linkable STREQUAL "")
        continue()
      endif()
      list(APPEND part_places ${linkable})
      list(JOIN part_places " " places)
      string(REPEAT "[^|]*\\|" 4 before)
      string(REGEX REPLACE "^(${before})[^|]*(.*)" "\\1${places}\\2" part "${part}")
    endif()
    list(APPEND live "${part}")
  endforeach()
  set(${out} "${live}" PARENT_SCOPE)
endfunction()

# Sets <out> to the images that hold the code of the live <parts>, and <out>_offered to all from
# which the driver chooses. Sets <out>_kernels, <out>_units and <out>_unread (units) to counts.
function(_gencode_sum_parts out parts)
  foreach(name IN ITEMS images offered)
    set(${name} "")
  endforeach()
  foreach(name IN ITEMS kernels units unread)
    set(${name} 0)
  endforeach()
  foreach(part IN LISTS parts)
    _gencode_unpack_part(part)
    math(EXPR kernels "${kernels} + ${part_kernels}")
    math(EXPR units "${units} + ${part_units}")
    list(APPEND offered ${part_images})
    # (What a device link made of LTO code has been read in its place.)
    if(part_holds STREQUAL "unread" AND NOT part_inputs MATCHES "-lto")
      math(EXPR unread "${unread} + ${part_units}")
    endif()
    # (The runtime's own inputs to a device link bring PTX for the newest archs.)
    if(part_inputs STREQUAL "" OR NOT part_holds STREQUAL "data")
      list(APPEND images ${part_places})
    endif()
  endforeach()
  _gencode_bare_images(images "${images}")
  _gencode_sort_images(offered)
  set(${out} "${images}" PARENT_SCOPE)
  foreach(name IN ITEMS offered kernels units unread)
    set(${out}_${name} "${${name}}" PARENT_SCOPE)
  endforeach()
endfunction()

# Sets <out> to those of <parts> whose <field> has a word that matches <pattern>, and <out>_rest to
# the others. A verdict sorts hundreds of parts for each of thirty GPUs, which a loop would make
# slow.
function(_gencode_parts_where out parts field pattern)
  set(fields "holds;units;kernels;images;places;inputs")
  list(FIND fields ${field} index)
  string(REPEAT "[^|]*\\|" ${index} before)
  set(rest "${parts}")
  list(FILTER parts INCLUDE REGEX "^${before}([^|]* )?(${pattern})[ |]")
  list(FILTER rest EXCLUDE REGEX "^${before}([^|]* )?(${pattern})[ |]")
  set(${out} "${parts}" PARENT_SCOPE)
  set(${out}_rest "${rest}" PARENT_SCOPE)
endfunction()

# Sets <out>_kernels and <out>_units to the sums for <parts>, and <out>_names and <out>_members to
# three of each at most.
function(_gencode_count_parts out parts)
  foreach(name IN ITEMS units kernels)
    list(TRANSFORM parts REPLACE "^[^|]*\\|(.*)" "\\1")
    string(REGEX REPLACE "\\|[^;]*;?" "+" sum "${parts}")
    math(EXPR sum "${sum}0")
    set(${out}_${name} ${sum} PARENT_SCOPE)
  endforeach()
  foreach(name IN ITEMS members names)
    list(TRANSFORM parts REPLACE ".*\\|" "" OUTPUT_VARIABLE words)
    list(TRANSFORM parts REPLACE "\\|[^|]*$" "")
    string(REGEX MATCHALL "[^\t;]+" words "${words}")
    list(REMOVE_DUPLICATES words)
    list(SUBLIST words 0 3 words)
    set(${out}_${name} "${words}" PARENT_SCOPE)
  endforeach()
endfunction()
