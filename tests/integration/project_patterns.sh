# shellcheck shell=bash disable=SC2016
# Injection into miniatures of what real projects do.

two='-DGENCODE_FOR=thor;rtx-5090'

test_numbers_are_shown_and_the_plan_is_built() {
  use_cuda 13.0
  project << 'EOF'
project(p CXX CUDA)
list(GET CMAKE_CUDA_ARCHITECTURES 0 lowest)
math(EXPR major "${lowest} / 10")
message(STATUS "major=${major}")
add_library(k STATIC k.cu)
list(APPEND CMAKE_CUDA_ARCHITECTURES 90-virtual)
add_library(more STATIC k.cu)
EOF
  ok inject "$two"
  says major=11
  ok build
  holds b/libk.a '110a-real 120a-real'
  holds b/libmore.a '90-virtual 110a-real 120a-real'
}

test_guard_against_a_miscompile() { # p COLMAP
  use_cuda 13.0
  project << EOF
project($1 CXX CUDA)
add_library(k STATIC k.cu)
if(CMAKE_CUDA_ARCHITECTURES MATCHES "(^|;)1[0-9][0-9](;|$)")
  set_property(TARGET k PROPERTY CUDA_ARCHITECTURES 90-virtual)
endif()
EOF
  if [ "$1" = p ]; then
    refused inject "$two"
    says 'PTX serves those GPUs' GENCODE_ALLOW_OVERRIDES
    never_says GENCODE_FORCE
    ok inject -DGENCODE_ALLOW_OVERRIDES=ON
  else
    ok inject "$two"
    never_says Warning
  fi
  ok build
  holds b/libk.a 90-virtual
}

test_known_option() { # 4.4 full: 3.22
  use_cuda 13.0
  use_cmake "$1"
  project << 'EOF'
project(bitsandbytes CXX)
set(COMPUTE_CAPABILITY 75 CACHE STRING "")
enable_language(CUDA)
list(TRANSFORM COMPUTE_CAPABILITY APPEND -real OUTPUT_VARIABLE CMAKE_CUDA_ARCHITECTURES)
message(STATUS "option=<${COMPUTE_CAPABILITY}>")
add_library(k STATIC k.cu)
EOF
  ok inject "$two"
  says 'option=<110;120>'
  ok build
  holds b/libk.a '110a-real 120a-real'
  ok inject -DGENCODE_FOR=a100
  says 'option=<80>'
  ok inject '-DCOMPUTE_CAPABILITY=80;86'
  ok inject
  says 'option=<80;86>' 'also builds 86-real'
}

test_one_switch_for_each_arch() {
  use_cuda 13.0
  project kokkos << 'EOF'
project(Kokkos CXX)
foreach(name AMPERE80 HOPPER90)
  option(Kokkos_ARCH_${name} "" OFF)
endforeach()
message(STATUS "archs=<${Kokkos_ARCH_AMPERE80} ${Kokkos_ARCH_HOPPER90}>")
EOF
  project <<< 'project(p CXX CUDA)
    add_subdirectory(kokkos)'
  ok inject -DGENCODE_FOR=h100
  selects 'OFF OFF'
  ok inject -DKokkos_ENABLE_CUDA=ON
  selects 'OFF ON'
  ok inject -DGENCODE_FOR=a100
  selects 'ON OFF'
  refused inject '-DGENCODE_FOR=a100 h100'
  says 'Kokkos builds for one arch'
}

test_unknown_options_are_named() {
  use_cuda 13.0
  project << 'EOF'
project(p CXX)
option(P_USE_CUDA "" OFF)
set(P_ARCHS "8.0 8.6" CACHE STRING "")
string(REGEX REPLACE "\\.(.) ?" "\\1-real;" archs "${P_ARCHS}")
if(P_USE_CUDA)
  if(EARLY)
    set(CMAKE_CUDA_ARCHITECTURES ${archs})
  endif()
  enable_language(CUDA)
  if(NOT EARLY)
    set(CMAKE_CUDA_ARCHITECTURES ${archs})
  endif()
  add_library(k STATIC k.cu)
endif()
EOF
  ok inject "$two"
  says 'never enables CUDA' -DP_USE_CUDA=ON
  refused inject -DP_USE_CUDA=ON
  says '-DP_ARCHS="11.0 12.0"' GENCODE_FORCE
  ok inject -DEARLY=ON
  says 'CMake Warning' 'such as macros' '-DP_ARCHS="11.0 12.0"'
  ok inject -DEARLY=OFF '-DP_ARCHS=11.0 12.0'
}

test_advice_is_spelled_as_the_option_is() {
  use_cuda 13.0
  project << 'EOF'
project(p CXX)
set(P_BACKEND cpu CACHE STRING "")
set_property(CACHE P_BACKEND PROPERTY STRINGS cpu cuda)
set(P_ARCHS_A "80-real;86-real" CACHE STRING "")
set(P_ARCHS_B "80,90a" CACHE STRING "")
set(P_ARCHS_C sm_80 CACHE STRING "")
set(P_CUDA_ARCH Auto CACHE STRING "")
if(P_BACKEND STREQUAL cuda)
  enable_language(CUDA)
  set(CMAKE_CUDA_ARCHITECTURES 80-real)
  add_library(k STATIC k.cu)
endif()
EOF
  ok inject "$two"
  says -DP_BACKEND=cuda
  refused inject -DP_BACKEND=cuda
  says '-DP_ARCHS_A="110a-real;120a-real"' -DP_ARCHS_B=110a,120a '-DP_CUDA_ARCH="110;120"'
  never_says P_ARCHS_C
  refused inject -DGENCODE_FOR=rtx-5090
  says -DP_ARCHS_C=sm_120
}

test_options_in_their_own_formats() {
  use_cuda 13.0
  local name
  for name in CUTLASS CTranslate2; do
    project <<< "project($name CXX CUDA)"'
      message(STATUS "archs=<${CUTLASS_NVCC_ARCHS} ${CUTLASS_NVCC_EMBED_PTX} ${CUDA_ARCH_LIST}>")'
    rm -rf b
    ok inject '-DGENCODE_FOR=a100+PTX;thor'
    if [ $name = CUTLASS ]; then selects '80;110a ON '; else selects '  8.0;9.0'; fi
  done
}

test_words_for_archs_are_read() {
  use_cuda 13.0
  project <<< 'project(p CUDA)
    set(CMAKE_CUDA_ARCHITECTURES OFF)
    add_library(k STATIC k.cu)
    target_compile_options(k PRIVATE -arch=${WORD})'
  ok inject -DGENCODE_FOR=h100 -DWORD=all-major
  says 'also builds 75-real'
  refused inject -DWORD=native
  says 'target k loses h100'
  FAKE_GPUS='9.0 H' ok inject
}

test_added_archs_are_checked() {
  use_cuda 13.0
  project <<< 'project(p CUDA)
    list(APPEND CMAKE_CUDA_ARCHITECTURES ${MORE})
    add_library(k STATIC k.cu)'
  refused inject -DGENCODE_FOR=h100 -DMORE=60
  says 'asks for sm_60' GENCODE_FORCE
  refused inject '-DMORE=100;100f'
  says 'sm_100 beside sm_100f'
}

test_force() {
  use_cuda 13.0
  hopper_kernel h.cu
  kernel flagged.cu flagged
  project << 'EOF'
project(p CXX CUDA)
set(CMAKE_CUDA_ARCHITECTURES 60 70)
string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_35,code=sm_35 -DFIRST=1")
add_library(k STATIC k.cu flagged.cu h.cu)
target_compile_options(k PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-gencode;arch=compute_50,code=sm_50;-DSECOND=1>")
set_property(SOURCE flagged.cu PROPERTY COMPILE_FLAGS "-arch=sm_52")
add_library(narrow STATIC narrow.cu)
set_property(SOURCE h.cu PROPERTY COMPILE_OPTIONS -gencode=arch=compute_90a,code=sm_90a)
set_property(TARGET narrow PROPERTY CUDA_ARCHITECTURES 90a-real)
EOF
  cp h.cu narrow.cu
  echo 'int kept = FIRST + SECOND;' >> k.cu
  refused inject "$two"
  says GENCODE_FORCE=ON
  ok inject -DGENCODE_FORCE=ON
  says 'narrow leaves out thor'
  ok build
  says 'no code for thor (11.0) in CMakeFiles/k.dir/h.cu.o'
  holds b/CMakeFiles/k.dir/k.cu.o '110a-real 120a-real'
  holds b/CMakeFiles/k.dir/flagged.cu.o '110a-real 120a-real'
  holds b/CMakeFiles/k.dir/h.cu.o 90a-real
}

test_force_through_libraries_and_for_ptx() {
  use_cuda 13.0
  project << 'EOF'
project(p CXX CUDA)
set(CMAKE_CUDA_ARCHITECTURES OFF)
add_library(flags INTERFACE)
target_compile_options(flags INTERFACE -gencode=arch=compute_35,code=sm_35 -DKEPT=1)
add_library(p::flags ALIAS flags)
add_library(k STATIC k.cu)
add_library(ptx OBJECT k.cu)
set_property(TARGET ptx PROPERTY CUDA_PTX_COMPILATION ON)
target_link_libraries(k PRIVATE p::flags)
target_link_libraries(ptx PRIVATE flags)
EOF
  echo 'int kept = KEPT;' >> k.cu
  ok inject "$two" -DGENCODE_FORCE=ON
  ok build
  holds b/libk.a '110a-real 120a-real'
  grep -q '^.target sm_110$' b/CMakeFiles/ptx.dir/k.ptx
}

test_flags_on_each_source() {
  use_cuda 13.0
  project << 'EOF'
project(p CXX CUDA)
set(CMAKE_CUDA_ARCHITECTURES OFF)
string(REGEX REPLACE "([0-9]+)\\.(.)" "$<$<COMPILE_LANGUAGE:CUDA>:-gencode=arch=compute_\\1\\2,code=sm_\\1\\2>" flags "${TORCH_CUDA_ARCH_LIST}")
set_property(SOURCE k.cu PROPERTY COMPILE_OPTIONS ${flags})
add_library(k STATIC k.cu)
EOF
  ok inject "$two"
  ok build
  holds b/libk.a '110-real 120-real'
}

# Torch makes flags from its list, which has no suffixes.
test_libtorch_targets_get_the_exact_plan() {
  use_cuda 13.0
  mkdir torch
  echo 'string(REPLACE "." "" number "${TORCH_CUDA_ARCH_LIST}")
    set(CMAKE_CUDA_ARCHITECTURES OFF)
    string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_${number},code=sm_${number}")' > torch/TorchConfig.cmake
  hopper_kernel h.cu
  project <<< 'project(p CUDA)
    find_package(Torch REQUIRED)
    message(STATUS "flags=<${CMAKE_CUDA_FLAGS}>")
    add_library(k STATIC h.cu)'
  ok inject -DGENCODE_FOR=h100 "-DTorch_DIR=$PWD/torch"
  says 'code=sm_90>'
  ok build
  holds b/libk.a 90a-real
}

test_findcuda() { # 4.4 full: 3.22
  use_cuda 13.0
  use_cmake "$1"
  project << 'EOF'
project(p CXX)
find_package(CUDA REQUIRED)
list(APPEND CUDA_NVCC_FLAGS "-gencode arch=compute_53,code=sm_53" -DKEPT=1)
set(CMAKE_BUILD_TYPE Release)
set(CUDA_NVCC_FLAGS_RELEASE -arch=sm_50 -DRELEASED=1)
cuda_add_library(k STATIC k.cu OPTIONS RELEASE -arch=sm_52)
cuda_compile_ptx(ptx k.cu)
cuda_compile_fatbin(fatbin k.cu OPTIONS -arch=all)
cuda_compile_cubin(first k.cu)
cuda_compile_cubin(own h.cu OPTIONS -arch=sm_120)
cuda_compile(narrow h.cu OPTIONS -gencode arch=compute_120a,code=sm_120a)
add_custom_target(images ALL DEPENDS ${ptx} ${fatbin} ${first} ${own} ${narrow})
EOF
  kernel h.cu other
  echo 'int kept = KEPT;' >> k.cu
  ok inject "$two" -DCUDA_TOOLKIT_{ROOT_DIR,ROOT_DIR_INTERNAL}="$CUDA/targets/x86_64-linux" "-DCUDA_NVCC_EXECUTABLE=$CUDACXX"
  never_says 'never enables'
  ok build
  holds b/libk.a '110a-real 120a-real'
  grep -q -- -DRELEASED=1 b/CMakeFiles/k.dir/*.Release.cmake
  holds b/*.fatbin '110a-real 120a-real'
  grep -q '^.target sm_110$' b/*.ptx
  ok gencode check b/*k.cu.cubin --for thor
  ok gencode check b/*h.cu.cubin --for rtx-5090
  holds "$(find b -name '*h.cu.o')" 120a-real
}

test_children() {
  use_cuda 13.0
  project dep <<< 'project(dep CUDA)
    add_library(dep STATIC k.cu)'
  project << 'EOF'
project(p NONE)
include(ExternalProject)
ExternalProject_Add(dep SOURCE_DIR "${CMAKE_SOURCE_DIR}/dep" BINARY_DIR child INSTALL_COMMAND ""
  CMAKE_ARGS -DCMAKE_CUDA_ARCHITECTURES=75)
EOF
  ok inject "$two"
  never_says Warning
  ok build
  holds b/child/libdep.a '110a-real 120a-real'
  ok inject -DGENCODE_FOR=h100
  ok build
  holds b/child/libdep.a 90a-real
  printf 'tag,compute_capability\nours,8.9\n' > gpus.csv
  ok inject -DGENCODE_FOR=ours -DGENCODE_CATALOG=gpus.csv
  ok build
  holds b/child/libdep.a 89-real
}

test_the_build_ends_by_reading_it() {
  use_cuda 13.0
  kernel vendor/old.cu old
  compile vendor/old.o vendor/old.cu t4
  ar rc vendor/libold.a vendor/old.o
  compile vendor/new.o vendor/old.cu 't4 h100'
  ar rc vendor/libnew.a vendor/new.o
  touch host.cu
  echo 'void launch_old(); int main() { launch_old(); }' > main.cpp
  project << 'EOF'
project(p CXX CUDA)
add_executable(app main.cpp host.cu)
target_link_libraries(app "${CMAKE_SOURCE_DIR}/vendor/lib${VENDOR}.a")
configure_file(vendor/libold.a copied/libold.a COPYONLY)
add_custom_command(OUTPUT k.so
  COMMAND ${CMAKE_CUDA_COMPILER} -shared -Xcompiler -fPIC -arch=compute_80 -code=sm_80 "${CMAKE_SOURCE_DIR}/k.cu" -o k.so)
add_custom_target(own ${ALL} DEPENDS k.so)
EOF
  ok inject -DGENCODE_FOR=h100 -DVENDOR=old
  refused build
  says 'app lacks h100' ready-made
  never_says 'gencode run'
  ok inject -DVENDOR=new
  ok build
  ok inject -DALL=ALL
  refused build
  says 'k.so lacks h100 (9.0)'
  sed -n 's/^ *\(cmake --build \|gencode run \)/\1/p' log > commands
  never_says 'app lacks' 'libold.a lacks'
  ok inject -DGENCODE_ALLOW_OVERRIDES=ON
  ok build
  says 'k.so lacks'
  ok inject -DGENCODE_ALLOW_OVERRIDES=OFF
  ok bash -e commands
  holds b/k.so 90a-real
}

test_the_last_step_looks_beyond_the_build_folder() {
  use_cuda 13.0
  project << 'EOF'
project(p CXX CUDA)
set(P_CUDA_ARCHS 80 CACHE STRING "")
add_custom_command(OUTPUT k.o
  COMMAND ${CMAKE_CUDA_COMPILER} -c -Xcompiler -fPIC -arch=compute_80 -code=sm_80 "${CMAKE_SOURCE_DIR}/k.cu")
add_library(k STATIC k.o)
set_target_properties(k PROPERTIES LINKER_LANGUAGE CXX ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_SOURCE_DIR}/lib")
EOF
  ok inject -DGENCODE_FOR=h100
  refused build
  says 'lib/libk.a lacks h100' -DP_CUDA_ARCHS=90
  ok inject -DGENCODE_FOR=orin
  refused build
  says 'libk.a may not serve orin'
}

test_a_build_that_cannot_be_read_fails() {
  use_cuda 13.0
  cp -R "$PREFIX" broken
  echo 'int main(int count, char **) { return count != 2; }' | c++ -x c++ - -o broken/bin/gencode
  # shellcheck disable=SC2317,SC2329
  inject() { configure "-DCMAKE_PROJECT_INCLUDE_BEFORE=$PWD/broken/share/gencode/cmake/GencodeInject.cmake" "$@"; }
  project <<< 'project(p CUDA)
    add_library(k STATIC k.cu)'
  ok inject -DGENCODE_FOR=h100
  refused build
  says 'could not be checked' GENCODE_ALLOW_OVERRIDES
  ok inject -DGENCODE_ALLOW_OVERRIDES=ON
  ok build
  says 'could not be checked'
}

test_presets_with_options() {
  use_cuda
  project <<< 'project(p CUDA)
    message(STATUS "got <${TEXT}> <${BASE}> <${ON_OFF}>")'
  echo '{"version": 3, "configurePresets": [{"name": "base", "hidden": true, "cacheVariables": {"BASE": "1"}}]}' > CMakePresets.json
  gencode presets h100 '-DTEXT=a;"b" ${c} \d' -D ON_OFF:BOOL=ON --inherits base > CMakeUserPresets.json
  ok cmake --preset h100
  says 'got <a;"b" ${c} \d> <1> <ON>'
  exits 1 gencode presets h100 -DNO_VALUE
  says 'cannot go into a preset'
}

test_a_ptx_target_keeps_its_one_arch() {
  use_cuda 13.0
  POLICIES=3.12 project <<< 'project(p CUDA)
    string(APPEND CMAKE_CUDA_FLAGS " --gpu-architecture=sm_120")
    add_library(k OBJECT k.cu)
    set_property(TARGET k PROPERTY CUDA_PTX_COMPILATION ON)'
  ok inject -DGENCODE_FOR=rtx-5090
  ok build
  grep -q '^.target sm_120$' b/CMakeFiles/k.dir/k.ptx
  refused inject "$two"
  says 'loses thor (11.0): CMAKE_CUDA_FLAGS holds "--gpu-architecture=sm_120"'
}
