# The text of the header that gencode_header asks for.

# Sets `error` unless <name> can name a C++ namespace; <what> says whose name it is.
function(_gencode_check_identifier name what)
  set(
    reserved
    "alignas|alignof|and|and_eq|asm|auto|bitand|bitor|bool|break|case|catch|char|char8_t|char16_t"
    "char32_t|class|compl|concept|const|consteval|constexpr|constinit|const_cast|continue"
    "co_await|co_return|co_yield|decltype|default|delete|do|double|dynamic_cast|else|enum"
    "explicit|export|extern|false|float|for|friend|goto|if|inline|int|long|mutable|namespace|new"
    "noexcept|not|not_eq|nullptr|operator|or|or_eq|private|protected|public|register"
    "reinterpret_cast|requires|return|short|signed|sizeof|static|static_assert|static_cast|struct"
    "switch|template|this|thread_local|throw|true|try|typedef|typeid|typename|union|unsigned"
    "using|virtual|void|volatile|wchar_t|while|xor|xor_eq|linux|unix|runs_on|why_not|images"
  )
  list(JOIN reserved "|" reserved)
  if(NOT name MATCHES "^[A-Za-z_][A-Za-z0-9_]*$" OR name MATCHES "^(${reserved})$")
    _gencode_escape(name "${name}")
    set(error "${what} \"${name}\" cannot name a C++ namespace in the header.\n  Rename it.")
    _gencode_return_on_error()
  endif()
endfunction()

# Sets <out> to C++ conditions, one for each run of capabilities that <images> serve. The coverage
# rule is asked for every minor of each image's major and of those between; the first capability
# past them stands for all later ones. The chip <skip> is left to the caller.
function(_gencode_header_terms out images skip)
  _gencode_numbers(numbers "${images}")
  list(GET numbers 0 first)
  list(GET numbers -1 last)
  math(EXPR last "${last} / 10 * 10 + 9")
  set(terms "")
  set(from "")
  foreach(number RANGE ${first} ${last})
    set(image "")
    if(NOT number IN_LIST skip)
      _gencode_best_image(image "${images}" ${number})
    endif()
    math(EXPR major "${number} / 10")
    math(EXPR minor "${number} % 10")
    if(from STREQUAL "" AND NOT image STREQUAL "")
      set(from ${minor})
    elseif(NOT from STREQUAL "" AND image STREQUAL "")
      list(APPEND terms "(major == ${major} && minor >= ${from} && minor < ${minor})")
      set(from "")
    endif()
    if(NOT from STREQUAL "" AND minor EQUAL 9)
      list(APPEND terms "(major == ${major} && minor >= ${from})")
      set(from "")
    endif()
  endforeach()
  _gencode_best_image(image "${images}" 9990)
  if(NOT image STREQUAL "")
    list(APPEND terms "(major > ${major})")
  endif()
  set(${out} "${terms}" PARENT_SCOPE)
endfunction()

# Sets <out> to the statements that return whether <images> serve the GPU major.minor.
function(_gencode_coverage_code out images compiler)
  set(terms "")
  set(early "")
  if(NOT images STREQUAL "")
    # A chip with two names gets one answer under both: that for the compiler's name.
    _gencode_global(isolated isolated)
    set(renamed "")
    foreach(number IN LISTS isolated)
      _gencode_other_name(other ${number})
      if(other)
        list(APPEND renamed ${number})
        _gencode_compiler_name(name ${number} ${compiler})
        _gencode_best_image(image "${images}" ${name})
        string(REGEX REPLACE "(.+)(.)" "major == \\1 && minor == \\2" test "${number}")
        if(image STREQUAL "")
          string(APPEND early "  if (${test}) return false;\n")
        else()
          string(APPEND early "  if (${test}) return true;\n")
        endif()
      endif()
    endforeach()
    _gencode_header_terms(terms "${images}" "${renamed}")
  endif()
  list(JOIN terms " ||\n         " test)
  if(test STREQUAL "")
    set(test false)
  endif()
  set(${out} "${early}  return ${test};\n" PARENT_SCOPE)
endfunction()

# Sets <out> to the declarations of one namespace, for code that has <plan> and is built as
# <images>.
function(_gencode_header_body out images plan)
  _gencode_get(${plan} compiler)
  _gencode_coverage_code(code "${images}" ${plan_compiler})
  set(body "inline constexpr char images[] = \"${images}\";\n")
  string(
    APPEND body "constexpr bool runs_on([[maybe_unused]] int major, [[maybe_unused]] int minor) {\n"
  )
  string(APPEND body "${code}}\n")
  if(images MATCHES "virtual")
    list(FILTER images INCLUDE REGEX "real")
    _gencode_coverage_code(code "${images}" ${plan_compiler})
  endif()
  _gencode_why_not_functions(functions ${plan} "${code}")
  set(${out} "${body}${functions}" PARENT_SCOPE)
endfunction()

# Sets <out> to the part of the header of <target> for its <images>, or those of its group <name>.
function(_gencode_header_section out name images target plan)
  _gencode_global(body "header_body ${plan} ${images}")
  if(body STREQUAL "")
    _gencode_header_body(body "${images}" ${plan})
    set_property(GLOBAL PROPERTY "_gencode_header_body ${plan} ${images}" "${body}")
  endif()
  if(NOT name STREQUAL "")
    string(REPLACE "-" "_" name "${name}")
    _gencode_check_identifier("${name}" "In target ${target}, the group")
    _gencode_return_on_error()
    set(body "namespace ${name} {\n${body}} // namespace ${name}\n")
  endif()
  set(${out} "${body}\n" PARENT_SCOPE)
endfunction()

# Sets <out> to the header of <target>, with its <sections> in <namespace>. <compiler> builds it.
function(_gencode_header_text out target namespace sections compiler)
  _gencode_header_helpers(helpers ${compiler})
  # The inline namespace keeps apart the answers of two targets in one program.
  string(MAKE_C_IDENTIFIER "${target}" unique)
  string(MD5 hash "${target}")
  string(SUBSTRING "${hash}" 0 6 hash)
  set(
    text "// Written by Gencode for the target ${target}. Edits are lost at the next configure.\n"
  )
  string(APPEND text "#pragma once\n\n#include <string>\n\nnamespace ${namespace} {\n")
  string(APPEND text "inline namespace of_${unique}_${hash} {\n\n${helpers}${sections}")
  set(${out} "${text}} // inline namespace\n} // namespace ${namespace}\n" PARENT_SCOPE)
endfunction()
