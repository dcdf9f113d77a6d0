include_guard(GLOBAL)

# gencode_verify(<target>)
#
# Fails the build unless the target's own kernels hold the images planned for them.
function(gencode_verify target)
  _gencode_begin()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "")
  _gencode_check_arguments(gencode_verify)
  _gencode_use(project/kernels)
  _gencode_enrol_target(id gencode_verify "${target}")
  get_target_property(verified ${target} _GENCODE_CUOBJDUMP)
  if(verified)
    return()
  endif()
  _gencode_load(${id})
  _gencode_find_cuobjdump(cuobjdump "${cc_path}" "${cc_assembler}")
  _gencode_raise()
  set_property(TARGET ${target} PROPERTY _GENCODE_CUOBJDUMP "${cuobjdump}")

  _gencode_verify_stem(stem ${target})
  file(GENERATE OUTPUT "${stem}-$<CONFIG>.objects" CONTENT "$<TARGET_OBJECTS:${target}>")
  get_target_property(type ${target} TYPE)
  get_target_property(dir ${target} BINARY_DIR)
  set(binary "$<TARGET_FILE:${target}>")
  if(type STREQUAL "OBJECT_LIBRARY")
    set(binary "")
  endif()
  set(
    command
    "${CMAKE_COMMAND}"
    "-Dtarget=${target}"
    "-Dplan=${stem}.plan"
    "-Dobjects=${stem}-$<CONFIG>.objects"
    "-Dbinary=${binary}"
    "-Dhash=$<TARGET_PROPERTY:${target},_GENCODE_PLAN_HASH>"
    -P
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../binary/verify.cmake"
  )
  set(comment "Verifying the GPU code of ${target}")
  if(dir STREQUAL CMAKE_CURRENT_BINARY_DIR AND NOT binary STREQUAL "")
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${command} COMMENT "${comment}" VERBATIM)
  else()
    # CMake allows no build step on an object library, or from another directory.
    set(stamp "${stem}-$<CONFIG>.verified")
    add_custom_command(
      OUTPUT "${stamp}"
      COMMAND ${command}
      COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
      DEPENDS ${target} "$<TARGET_OBJECTS:${target}>" "${stem}.plan"
      COMMENT "${comment}"
      VERBATIM
    )
    add_custom_target(${target}_gencode_verify ALL DEPENDS "${stamp}" COMMENT "")
    get_target_property(excluded ${target} EXCLUDE_FROM_ALL)
    if(excluded)
      set_property(TARGET ${target}_gencode_verify PROPERTY EXCLUDE_FROM_ALL "${excluded}")
    endif()
  endif()
endfunction()
