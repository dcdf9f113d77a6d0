# The item, one element of a parsed request: the record of these fields.
#
#   kind    the file in plan/items/ that plans it; native; or, while it is parsed, exclusion
#   label   what was typed
#   value   image: 90a-real    device: its number    generation: ampere[+tegra]    all: all[-major]
#           range: ampere or 89    exclusion: numbers    note: its text
#   marks   letters. p: +PTX follows it, or made this image    o: optional    m: a member of a fleet
#   without   the numbers that are excluded from it, each by its newest name and behind a space
#   platform, triple, cpu   the board of a device

# Splits the item in the variable <item> into item_* variables.
macro(_gencode_unpack_item item)
  _gencode_unpack(
    ${item}
    item_kind item_label item_value item_marks item_without item_platform item_triple item_cpu
  )
endmacro()

# Appends an item to the list variable <items>. The fields after <value> may be left out.
function(_gencode_add_item _gencode_items kind label value)
  string(REPLACE ";" "|" _gencode_more "${ARGN}")
  list(APPEND ${_gencode_items} "${kind}|${label}|${value}|${_gencode_more}")
  set(${_gencode_items} "${${_gencode_items}}" PARENT_SCOPE)
endfunction()

# Adds the letter <mark> to every item of the list variable <name>.
function(_gencode_mark_items name mark)
  list(TRANSFORM ${name} REPLACE "^([^|]*\\|[^|]*\\|[^|]*\\|)(.*)" "\\1${mark}\\2")
  set(${name} "${${name}}" PARENT_SCOPE)
endfunction()

# Sets <out> to those of <items> whose kind matches the pattern <kind>, and <out>_rest to the
# others.
function(_gencode_items_of_kind out kind items)
  set(rest "${items}")
  list(FILTER items INCLUDE REGEX "^(${kind})\\|")
  list(FILTER rest EXCLUDE REGEX "^(${kind})\\|")
  set(${out} "${items}" PARENT_SCOPE)
  set(${out}_rest "${rest}" PARENT_SCOPE)
endfunction()

# Sets <out> to those of <items> that are Arm boards.
function(_gencode_arm_boards out items)
  list(FILTER items INCLUDE REGEX "\\|aarch64-[^|]*\\|[^|]*$")
  set(${out} "${items}" PARENT_SCOPE)
endfunction()

# Excludes the <numbers>, which are joined by spaces, from the item in the variable <name>.
function(_gencode_exclude_from name numbers)
  _gencode_unpack_item(${name})
  set(_gencode_item "")
  _gencode_add_item(
    _gencode_item ${item_kind} "${item_label}" "${item_value}" "${item_marks}"
    "${item_without} ${numbers}" "${item_platform}" "${item_triple}" "${item_cpu}"
  )
  set(${name} "${_gencode_item}" PARENT_SCOPE)
endfunction()

# Sets <out> to whether the chip <number> is excluded from <item>.
function(_gencode_is_excluded _gencode_out item number)
  _gencode_unpack_item(item)
  _gencode_newest_name(number ${number})
  set(${_gencode_out} FALSE PARENT_SCOPE)
  if("${item_without} " MATCHES " ${number} ")
    set(${_gencode_out} TRUE PARENT_SCOPE)
  endif()
endfunction()
