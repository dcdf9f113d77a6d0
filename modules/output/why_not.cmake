# The part of the header that tells an end user why a GPU is not served.

# Sets <out> to the helpers that the sections of a header share. <compiler> made its images.
function(_gencode_header_helpers out compiler)
  _gencode_get(${compiler} toolkit)
  _gencode_ptx_isa(isa ${compiler_toolkit})
  _gencode_driver_for_ptx(needed ${isa})
  string(REGEX REPLACE "(.*)\\.(.*)" "\\1 * 1000 + \\2 * 10" number ${needed})
  string(REGEX REPLACE ".+" " (\\0)" branch "${needed_branch}")
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/why_not.hpp.in" text)
  string(CONFIGURE "${text}" text @ONLY)
  set(${out} "${text}\n" PARENT_SCOPE)
endfunction()

# Sets <out> to a C++ condition: whether another request could make <plan> serve the GPU.
function(_gencode_buildable_condition out plan)
  _gencode_get(${plan} compiler options)
  _gencode_get(${plan_options} constraints)
  set(${out} true PARENT_SCOPE)
  if(options_constraints STREQUAL "")
    return()
  endif()
  _gencode_numbers_where(numbers "" "" "fermi|kepler")
  set(terms "")
  foreach(number IN LISTS numbers ITEMS 9990)
    _gencode_needed_rank(need ${number} ${number} "${options_constraints}" ${plan_compiler})
    set(excepted FALSE)
    if(options_constraints MATCHES "EXCEPT")
      _gencode_is_excepted(
        excepted ${number}-real ${number} "${options_constraints}" ${plan_compiler}
      )
    endif()
    if(need_why STREQUAL "" AND NOT excepted)
      list(APPEND terms "gpu == ${number}")
    endif()
  endforeach()
  list(GET numbers -1 last)
  list(TRANSFORM terms REPLACE "== 9990" "> ${last}")
  list(APPEND terms false)
  list(JOIN terms " || " condition)
  string(REPLACE " || false" "" condition "${condition}")
  set(${out} "${condition}" PARENT_SCOPE)
endfunction()

# Sets <out> to the two why_not functions for code with <plan>. <sass> is the body of a function
# that says whether a GPU has machine code.
function(_gencode_why_not_functions out plan sass)
  _gencode_buildable_condition(buildable ${plan})
  string(
    CONCAT text
    "inline std::string why_not(int major, int minor) {\n"
    "  [[maybe_unused]] const int gpu = major * 10 + minor;\n"
    "  const bool buildable = ${buildable};\n"
    "  return runs_on(major, minor) ? \"\" : gencode_unserved_(major, minor, images, buildable);"
    "\n}\n"
    "constexpr bool gencode_has_sass_([[maybe_unused]] int major, [[maybe_unused]] int minor) {\n"
    "${sass}}\n"
    "// <driver> is as cudaDriverGetVersion gives it: 12080 for CUDA 12.8.\n"
    "inline std::string why_not(int major, int minor, int driver) {\n"
    "  const bool is_ptx = runs_on(major, minor) && !gencode_has_sass_(major, minor);\n"
    "  return is_ptx ? gencode_old_driver_(major, minor, images, driver) : why_not(major, minor);"
    "\n}\n"
  )
  set(${out} "${text}" PARENT_SCOPE)
endfunction()
