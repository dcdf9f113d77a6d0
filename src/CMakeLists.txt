# A library for each job, and the programs. docs/development.md has the map. It is also a project by
# itself, which modules/host/own_programs.cmake builds on first use.
cmake_minimum_required(VERSION 3.22...4.4)
project(GencodePrograms CXX)

if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of the time goes into the standard headers, so a target is compiled as one unit.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
find_package(Threads REQUIRED)
include(data.cmake)
write_data_source("${PROJECT_BINARY_DIR}/data_files.cpp")

# Sets <out> to the sources of the folders that follow.
function(find_sources out)
  string(REGEX REPLACE "[[*?]" "[\\0]" start "${PROJECT_SOURCE_DIR}")
  set(all "")
  foreach(folder IN LISTS ARGN)
    file(GLOB files RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS "${start}/${folder}/*.?pp")
    list(APPEND all ${files})
  endforeach()
  set(${out} "${all}" PARENT_SCOPE)
endfunction()

# A build's own steps need only a part, and no package. With _GENCODE_PART, that is all there is.
set(folders_of_probe "")
set(folders_of_verify base binary binary/reader tree judge check/verify)
set(folders_of_last_step base binary binary/reader tree judge report run/products)
if(_GENCODE_PART)
  find_sources(sources ${folders_of_${_GENCODE_PART}})
  add_executable(
    ${_GENCODE_PART}
    programs/${_GENCODE_PART}.cpp
    ${sources}
    "${PROJECT_BINARY_DIR}/data_files.cpp"
  )
  target_include_directories(${_GENCODE_PART} PRIVATE .)
  target_link_libraries(${_GENCODE_PART} PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
  return()
endif()

include(packages.cmake)

# Adds the library of the folder <name> and those in it, which uses the libraries that follow.
function(add_folder name)
  find_sources(sources ${name} ${name}/*)
  add_library(gencode_${name} STATIC ${sources})
  list(TRANSFORM ARGN PREPEND gencode_)
  target_link_libraries(gencode_${name} PUBLIC ${ARGN})
endfunction()

add_folder(base)
target_sources(gencode_base PRIVATE "${PROJECT_BINARY_DIR}/data_files.cpp")
target_include_directories(gencode_base PUBLIC .)
target_link_libraries(gencode_base PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
add_folder(binary base)
add_folder(json binary)
target_link_libraries(gencode_json PRIVATE nlohmann_json::nlohmann_json)
add_folder(tree json)
add_folder(judge binary)
add_folder(report base)
add_folder(check judge report tree)
add_folder(doctor judge report tree)
add_folder(run doctor)
add_folder(cli check run)
target_link_libraries(gencode_cli PRIVATE CLI11::CLI11)

# On first use the user waits for the compiler, and only the reading of files must be fast.
if(DEFINED _GENCODE_PART AND NOT MSVC)
  foreach(name IN ITEMS check cli doctor judge report run)
    target_compile_options(gencode_${name} PRIVATE -O0)
  endforeach()
endif()

add_executable(gencode programs/gencode.cpp)
target_link_libraries(gencode PRIVATE gencode_cli)
# In a built install, it takes the place of the script.
install(TARGETS gencode DESTINATION bin OPTIONAL)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # It goes into every process of a build, so it must not bring a C++ library.
  add_library(preload MODULE programs/preload.cpp)
  target_compile_options(preload PRIVATE -fno-exceptions -fno-sanitize=all)
  target_link_options(preload PRIVATE -fno-sanitize=all LINKER:--as-needed)
  set_target_properties(preload PROPERTIES PREFIX "" OUTPUT_NAME gencode-preload)
  install(TARGETS preload DESTINATION share/gencode/programs OPTIONAL)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64")
  add_library(audit MODULE programs/audit.cpp)
  target_compile_options(
    audit
    PRIVATE -O1 -fno-builtin -fno-exceptions -fno-stack-protector -fno-sanitize=all
  )
  target_link_options(audit PRIVATE -nostdlib -s -fno-sanitize=all)
  set_target_properties(audit PROPERTIES PREFIX "" OUTPUT_NAME gencode-audit)
  add_dependencies(gencode audit)
  set_target_properties(gencode PROPERTIES UNITY_BUILD OFF)
  target_compile_definitions(gencode PRIVATE GENCODE_HAS_AUDIT)
  target_include_directories(gencode PRIVATE "${PROJECT_BINARY_DIR}/bin")
  set_property(
    SOURCE programs/gencode.cpp PROPERTY OBJECT_DEPENDS "${PROJECT_BINARY_DIR}/bin/gencode-audit.so"
  )
endif()

# tools/release names the folder in which it has built libarchive and the codecs.
if(_GENCODE_LIBRARIES)
  target_compile_definitions(gencode_base PRIVATE GENCODE_LINKS_LIBRARIES)
  foreach(name IN ITEMS archive zstd lz4 lzma bz2 z)
    target_link_libraries(gencode_base PUBLIC "${_GENCODE_LIBRARIES}/lib/lib${name}.a")
  endforeach()
  install(DIRECTORY "${_GENCODE_LIBRARIES}/licences" DESTINATION share/doc/gencode)
endif()
