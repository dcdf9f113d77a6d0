# shellcheck shell=bash disable=SC2016
# Projects that have never heard of Gencode, and presets.

test_project_with_cuda() { # 3.22 4.4 full: 3.24
  use_cuda
  use_cmake "$1"
  POLICIES=3.10 project << 'EOF'
set(CMAKE_CUDA_ARCHITECTURES 35)
project(p CUDA)
set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "")
add_library(k STATIC k.cu)
EOF
  ok inject '-DGENCODE_FOR=thor;sm_100f' -Werror=dev -Wno-error=deprecated
  ok build
  holds b/libk.a "100f-real ${THOR}a-real"
}

test_own_default_and_subdirectory() { # 3.22 full: 3.28
  use_cuda
  use_cmake "$1"
  cp -R "$SOURCE"/examples/inject/* .
  ok inject -DGENCODE_FOR=h100
  ok build
  holds b/gpu/libfill.a 90a-real
}

test_without_a_request_the_projects_default_stays() {
  use_cuda
  project << 'EOF'
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 86-real)
endif()
project(p CUDA)
message(STATUS "archs=<${CMAKE_CUDA_ARCHITECTURES}> torch=<${TORCH_CUDA_ARCH_LIST}>")
EOF
  ok inject
  ok inject
  selects 86
  same "$(json b/gencode.json architectures)" '[ "86-real" ]'
  ok inject -DGENCODE_FOR=h100+PTX
  says 'torch=<9.0+PTX>'
}

test_overwriting_is_reported() {
  use_cuda
  echo 'set(CMAKE_CUDA_ARCHITECTURES 80)' > archs.cmake
  echo 'set_target_properties(second PROPERTIES CUDA_ARCHITECTURES 90-real)' > tune.cmake
  touch host.cpp
  project << 'EOF'
project(p CXX CUDA)
add_library(good STATIC k.cu)
add_library(second STATIC k.cu)
include(tune.cmake)
include(archs.cmake)
add_library(first STATIC k.cu)
add_library(host STATIC host.cpp)
EOF
  refused inject '-DGENCODE_FOR=h100 thor'
  grep -q 'target first loses h100 (9.0, left with PTX alone), thor .*/archs.cmake' log
  grep -q 'target second loses thor (11.0):.*/tune.cmake' log
  never_says 'target good' 'target host'
  ok inject -DGENCODE_ALLOW_OVERRIDES=ON
  says 'target first'
}

test_adding_and_raising_are_left_alone() {
  use_cuda
  project << 'EOF'
project(p CXX)
list(APPEND CMAKE_CUDA_ARCHITECTURES 75-real)
enable_language(CUDA)
list(TRANSFORM CMAKE_CUDA_ARCHITECTURES REPLACE "^120$" "120a")
string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_80,code=sm_80")
add_library(k STATIC k.cu)
EOF
  ok inject '-DGENCODE_FOR=h100 12.0'
  never_says Warning 'the project builds'
  ok build
  holds b/libk.a '75-real 80-real 90a-real 120a-real'
}

test_a_lowered_suffix_is_noted() {
  use_cuda
  touch host.cpp
  project << 'EOF'
project(p CXX CUDA)
add_library(kept STATIC k.cu)
set(CMAKE_CUDA_ARCHITECTURES OFF)
add_library(host STATIC host.cpp)
add_library(k STATIC k.cu)
target_compile_options(k PRIVATE -gencode=arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=sm_90)
EOF
  ok inject '-DGENCODE_FOR=a100 h100'
  says 'the project builds 90-real for 90a-real (in k).'
  ok build
  holds b/libk.a '80-real 90-real'
  ok inject -DGENCODE_SUFFIX=none
  never_says 'the project builds'
}

test_printed_presets() {
  use_cuda
  cp -R "$SOURCE"/examples/inject/* .
  gencode presets dgx-spark thor 'NVIDIA H100' nvidia/rtx-4000 thor > CMakeUserPresets.json
  ok cmake --list-presets
  says '"dgx-spark"' '"NVIDIA H100"' '"nvidia/rtx-4000"'
  ok cmake --preset thor
  ok cmake --build --preset thor
  holds build/thor/gpu/libfill.a "${THOR}a-real"

  printf 'tag\tcompute_capability\n${x}"y[\t8.9\n' > '$own.tsv'
  gencode presets '${x}"y[' --catalog '$own.tsv' > CMakeUserPresets.json
  ok cmake --preset '${x}"y['
  same "$(json build/x-y-/gencode.json architectures 0)" 89-real
}

test_shipped_presets() { # 4.4 full: 3.24
  use_whole_headers
  use_cuda
  use_cmake "$1"
  mkdir examples
  cp -R "$SOURCE"/examples/{basic,presets} examples
  ln -s "$PREFIX/share/gencode/presets" presets
  cd examples/presets || return
  ok cmake --list-presets
  says '"robot"' '"rtx-5090"' '"jetson-orin-nano"' '"quadro-rtx-4000-mobile"'
  never_says v100
  ok cmake --preset robot
  ok cmake --build --preset robot
  holds build/robot/app "${THOR}a-real"
  cd ../..
}
