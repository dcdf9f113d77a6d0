# The features of data/features.tsv, as constraints for narrow.cmake.
include_guard(GLOBAL)
_gencode_use(narrow)

# Sets <out> to whether the compiler's ptxas assembles the escaped <instruction> for <arch>.
function(_gencode_assembles out folder instruction arch)
  _gencode_unescape(instruction "${instruction}")
  if(NOT instruction STREQUAL "")
    string(APPEND instruction ";")
  endif()
  _gencode_ptx_isa(isa ${cc_toolkit})
  file(
    WRITE "${folder}/feature.ptx"
    ".version ${isa}\n.target sm_${arch}\n.address_size 64\n.visible .entry feature() {\n"
    ".reg .b8 b0;\n.reg .b32 r<8>;\n.reg .b64 d0;\n.reg .f32 f<4>;\n${instruction}\nret;\n}\n"
  )
  execute_process(
    COMMAND "${cc_assembler}" -arch=sm_${arch} feature.ptx -o feature.cubin
    WORKING_DIRECTORY "${folder}"
    RESULT_VARIABLE status
    OUTPUT_QUIET
    ERROR_QUIET
  )
  string(COMPARE EQUAL "${status}" 0 assembles)
  set(${out} ${assembles} PARENT_SCOPE)
endfunction()

# Sets <out> to the entry that says from which suffix on <number> has <instruction>.
function(_gencode_ask_assembler out instruction number)
  _gencode_work_dir(folder)
  _gencode_return_on_error()
  _gencode_assembles(works "${folder}" "" ${number})
  set(answer "${number}=x")
  foreach(suffix IN ITEMS a f "")
    if("${number}${suffix}" IN_LIST cc_archs)
      _gencode_assembles(assembles "${folder}" "${instruction}" ${number}${suffix})
      if(assembles)
        set(answer "${number}=${suffix}")
      endif()
    endif()
  endforeach()
  _gencode_release_work_dir("${folder}")
  if(NOT works)
    # It cannot even do an empty kernel, so its refusals say nothing: the table's rule stands.
    set(answer "")
  endif()
  set(${out} "${answer}" PARENT_SCOPE)
endfunction()

# Sets <out> to the compiler's numbers that the feature table was not measured on.
function(_gencode_unmeasured_numbers out)
  _gencode_read_data(measured architectures)
  list(FILTER measured EXCLUDE REGEX "unmeasured")
  list(TRANSFORM measured REPLACE "\\|.*" "")
  _gencode_numbers(numbers "${cc_archs}")
  list(REMOVE_ITEM numbers ${measured})
  set(${out} "${numbers}" PARENT_SCOPE)
endfunction()

# Sets <out> to the constraint for the escaped feature <name>.
function(_gencode_feature_constraint out name)
  string(TOLOWER "${name}" key)
  string(REPLACE "_" "-" key "${key}")
  _gencode_read_data(rows features)
  set(known "")
  foreach(row IN LISTS rows)
    _gencode_unpack(row feature alias supports instruction)
    if(key STREQUAL feature OR key STREQUAL alias)
      _gencode_supports_entries(entries "${supports}")
      if(NOT cc_assembler STREQUAL "")
        _gencode_unmeasured_numbers(numbers)
        foreach(number IN LISTS numbers)
          _gencode_ask_assembler(answer "${instruction}" ${number})
          _gencode_return_on_error()
          string(STRIP "${entries} ${answer}" entries)
        endforeach()
      endif()
      set(${out} "REQUIRES|${feature}|${entries}" PARENT_SCOPE)
      return()
    endif()
    list(APPEND known ${feature} ${alias})
  endforeach()
  list(JOIN known ", " known)
  set(error "\"${name}\" is not a feature that Gencode knows.\n  Known: ${known}." PARENT_SCOPE)
endfunction()

# Sets <out> to the constraints for the user's <supports> and <requires> texts; either may be "".
function(_gencode_constraints out supports requires)
  set(constraints "")
  if(NOT supports STREQUAL "")
    _gencode_supports_entries(entries "${supports}")
    _gencode_return_on_error()
    list(APPEND constraints "SUPPORTS||${entries}")
  endif()
  _gencode_plain_text(requires "${requires}")
  string(REGEX REPLACE "\\\\?;|[, \t\n\"']" " " requires "${requires}")
  _gencode_escape(requires "${requires}")
  string(REGEX MATCHALL "[^ ]+" names "${requires}")
  foreach(name IN LISTS names)
    string(MD5 key "${cc_label} ${name}")
    get_property(constraint GLOBAL PROPERTY _gencode_feature_${key})
    if("${constraint}" STREQUAL "")
      _gencode_feature_constraint(constraint "${name}")
      _gencode_return_on_error()
      set_property(GLOBAL PROPERTY _gencode_feature_${key} "${constraint}")
    endif()
    list(APPEND constraints "${constraint}")
  endforeach()
  set(${out} "${constraints}" PARENT_SCOPE)
endfunction()
