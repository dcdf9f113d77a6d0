# Hands a target's plan to scripts/verify.cmake, which runs at build time.

# Sets <out> to the common start of the names of the files that verifying <target> reads.
function(_gencode_verify_stem out target)
  _gencode_work_dir(folder)
  set(${out} "${folder}/verify-${target}" PARENT_SCOPE)
endfunction()

# Sets <out> to the lines of a job that say what <plan> builds for which GPUs. Their keys start with
# <dot>.
function(_gencode_plan_lines out dot images plan)
  _gencode_get(${plan} rows)
  _gencode_gpus_of_rows(gpus "${plan_rows}")
  _gencode_numbers_of_gpus(numbers "${gpus}")
  string(REPLACE ";" " " lines "${dot}images ${images}\n${dot}gpus ${numbers}\n")
  set(${out} "${lines}" PARENT_SCOPE)
endfunction()

# Sets <out> to the lines of a job for the CUDA files of <target>, whose plan is <plan> unless it
# has its own.
function(_gencode_planned_sources out target plan)
  set(job "")
  set(files "")
  get_target_property(enrolled ${target} _GENCODE_SELECTION)
  if(enrolled)
    _gencode_groups_of(groups ${target})
    _gencode_get(${groups_own} plan)
    set(plan ${group_plan})
    _gencode_grouped_files(files ${target})
  endif()
  set(index 0)
  foreach(file IN LISTS files)
    _gencode_get(${files_${index}_group} name plan)
    _gencode_plan_lines(lines . "${files_${index}}" ${group_plan})
    _gencode_add_text_to_job(job source "${file}")
    string(APPEND job ".group ${group_name}\n${lines}")
    math(EXPR index "${index} + 1")
  endforeach()
  _gencode_get(${plan} images)
  _gencode_plan_lines(lines . "${plan_images}" ${plan})
  _gencode_cuda_sources(others ${target})
  list(REMOVE_ITEM others ${files} "")
  foreach(file IN LISTS others)
    _gencode_add_text_to_job(job source "${file}")
    string(APPEND job "${lines}")
  endforeach()
  set(${out} "${job}" PARENT_SCOPE)
endfunction()

# Writes the plan of <target>, if it is to be verified, as the start of a job for src/check/verify/.
# Beside it go its objects.
function(_gencode_write_verify_plan target)
  get_target_property(verified ${target} _GENCODE_VERIFIED)
  if(NOT verified)
    return()
  endif()
  _gencode_groups_of(groups ${target})
  _gencode_get(${groups_own} plan)
  set(plan ${group_plan})
  _gencode_get(${plan} images)
  _gencode_plan_lines(job "" "${plan_images}" ${plan})
  _gencode_has_device_link(links ${target})
  _gencode_property(globs TARGET ${target} PROPERTY _GENCODE_KERNELS)
  _gencode_add_to_job(job target ${target})
  _gencode_add_to_job(job kernels ${globs})
  _gencode_add_switch_to_job(job links "${links}")
  foreach(group IN LISTS groups)
    _gencode_get(${group} images)
    if(group_images STREQUAL "")
      _gencode_add_switch_to_job(job has-unbuilt-group TRUE)
    endif()
  endforeach()
  set(objects "")
  _gencode_object_libraries(libraries ${target})
  foreach(owner IN LISTS target libraries)
    _gencode_planned_sources(sources ${owner} ${plan})
    string(APPEND job "${sources}")
    string(APPEND objects "$<JOIN:$<TARGET_OBJECTS:${owner}>,\n>\n")
  endforeach()
  _gencode_verify_stem(stem ${target})
  _gencode_write_if_changed("${stem}.plan" "${job}")
  file(GENERATE OUTPUT "${stem}-$<CONFIG>.objects" CONTENT "${objects}")
  # The hash is on the command line, so that a new plan alone is enough to verify again.
  string(MD5 hash "${job}")
  set_property(TARGET ${target} PROPERTY _GENCODE_PLAN_HASH ${hash})
endfunction()

# Adds the step that verifies <target> to the build.
function(_gencode_add_verify_step target)
  _gencode_verify_stem(stem ${target})
  _gencode_root(root)
  _gencode_cxx_compiler(compiler project)
  get_target_property(type ${target} TYPE)
  get_target_property(dir ${target} BINARY_DIR)
  set(binary "$<TARGET_FILE:${target}>")
  if(type STREQUAL "OBJECT_LIBRARY")
    set(binary "")
  endif()
  set(
    command
    "${CMAKE_COMMAND}"
    "-DCMAKE_CXX_COMPILER=${compiler}"
    "-Dplan=${stem}.plan"
    "-Dobjects=${stem}-$<CONFIG>.objects"
    "-Dbinary=${binary}"
    "-Dhash=$<TARGET_PROPERTY:${target},_GENCODE_PLAN_HASH>"
    -P
    "${root}/modules/scripts/verify.cmake"
  )
  set(comment "Verifying the GPU code of ${target}")
  if(dir STREQUAL CMAKE_CURRENT_BINARY_DIR AND NOT binary STREQUAL "")
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${command} COMMENT "${comment}" VERBATIM)
    return()
  endif()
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
endfunction()
