# A library for each job, and the programs. docs/development.md has the map.
_gencode_include(host sources)
# Most of the time goes into the standard headers, so a folder is compiled as one unit.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()
find_package(Threads REQUIRED)

# Adds the library of the folder <name>, which uses those of the folders that follow.
function(add_folder name)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp ${name}/*.hpp)
  add_library(gencode_${name} STATIC ${sources})
  list(TRANSFORM ARGN PREPEND gencode_)
  target_link_libraries(gencode_${name} PUBLIC ${ARGN})
endfunction()

add_folder(base)
target_include_directories(gencode_base PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(gencode_base PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
add_folder(model base)
add_folder(reader model)
add_folder(files reader)
add_folder(judge model)
add_folder(check files judge)
add_folder(verify files judge)
add_folder(products files judge)
add_folder(doctor files judge)
add_folder(nvcc base)
add_folder(watcher nvcc)

add_executable(judge programs/judge.cpp)
add_executable(watcher programs/watcher.cpp)
add_executable(probe programs/probe.cpp)
target_link_libraries(probe PRIVATE ${CMAKE_DL_LIBS})
set(programs judge watcher probe)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # It goes into every process of a build, so it must not bring a C++ library.
  add_library(preload MODULE programs/preload.cpp)
  target_compile_options(preload PRIVATE -fno-exceptions -fno-sanitize=all)
  target_link_options(preload PRIVATE -fno-sanitize=all LINKER:--as-needed)
  set_target_properties(preload PROPERTIES PREFIX "" SUFFIX "")
  list(APPEND programs preload)
endif()
# tools/wheel sets this. The wheel can only carry libraries that are linked.
if(_GENCODE_CARRIED_LICENCES)
  install(DIRECTORY "${_GENCODE_CARRIED_LICENCES}/" DESTINATION share/doc/gencode/licences)
  target_link_libraries(
    judge
    PRIVATE -Wl,--no-as-needed archive zstd lz4 -Wl,--as-needed
  )
endif()

foreach(program IN LISTS programs)
  _gencode_program_folders(folders ${program})
  list(TRANSFORM folders PREPEND gencode_)
  target_link_libraries(${program} PRIVATE ${folders})
  _gencode_program_name(file ${program})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file_sources})
  set_target_properties(${program} PROPERTIES OUTPUT_NAME ${file})
endforeach()

# An install that was not built makes its programs on first use.
install(TARGETS ${programs} DESTINATION share/gencode/programs OPTIONAL)
