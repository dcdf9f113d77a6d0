# shellcheck shell=bash disable=SC2016
# gencode_select.

test_suffixes() { # 3.22+before-project 3.24+before-project 4.4+before-cuda 4.4+after-cuda full: 3.22+before-cuda 3.24+after-cuda 3.28+before-cuda 3.28+after-cuda 4.4+before-project
  use_cuda
  use_cmake "$1"
  selecting "$2" <<< 'add_library(k STATIC k.cu)'
  ok configure '-DGENCODE_FOR=thor;h100;sm_120f'
  selects "90a-real;${THOR}a-real;120f-real"
  ok build
  holds b/libk.a "90a-real ${THOR}a-real 120f-real"
  ok configure
  ok build
  never_says Building
  grep -E '^(CMAKE_CUDA|GENCODE)_(ARCHITECTURES|FLAGS):' b/CMakeCache.txt > log
  never_says real sm_
  ok configure -DGENCODE_FOR=a100
  ok build
  holds b/libk.a 80-real
}

test_generators_and_separable_compilation() { # ninja multi
  need ninja
  use_cuda
  local generator=Ninja folder=b
  if [ "$1" = multi ]; then generator='Ninja Multi-Config' folder=b/Release; fi
  echo '__device__ int twice(int x) { return 2 * x; }' > twice.cu
  echo '__device__ int twice(int); __global__ void k(int *x) { *x = twice(*x); } int main() { k<<<1, 1>>>(0); }' > main.cu
  selecting before-cuda << 'EOF'
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_library(twice STATIC twice.cu)
add_executable(app main.cu)
target_link_libraries(app twice)
EOF
  ok configure -G "$generator" '-DGENCODE_FOR=thor sm_100f'
  ok build --config Release
  holds $folder/app "100f-real ${THOR}a-real"
  ok configure
  ok build --config Release
  says 'no work to do'
}

test_precedence() { # 3.22+before-cuda 4.4+after-cuda full: 3.24+after-cuda 4.4+before-project
  use_cuda
  use_cmake "$1"
  selecting "$2" 'DEFAULT t4 l4' < /dev/null
  ok configure
  selects '75-real;89-real'
  ok configure
  selects '75-real;89-real'
  TORCH_CUDA_ARCH_LIST='8.0 8.6' ok configure
  selects '80-real;86-real'
  ok configure
  selects '80-real;86-real'
  says remembered 'passed over: the project'
  ok configure -DTORCH_CUDA_ARCH_LIST=8.7
  selects 87-real
  CUDAARCHS=89-real ok configure
  selects 89-real
  says 'passed over: TORCH_CUDA_ARCH_LIST (8.7)'
  CUDAARCHS=89 ok configure -DCMAKE_CUDA_ARCHITECTURES=75
  selects '75-real;75-virtual'
  GENCODE_FOR=h100 ok configure
  selects 90a-real
  same "$(json b/gencode.json request source) $(json b/gencode.json passed_over 0 text)" 'GENCODE_FOR 75'
  GENCODE_FOR=h100 ok configure -DGENCODE_FOR=b200
  selects 100a-real
  ok configure -DGENCODE_FOR= -DCMAKE_CUDA_ARCHITECTURES=OFF -DTORCH_CUDA_ARCH_LIST=
  selects '75-real;89-real'
}

test_cudaarchs() { # 3.22+before-project+thor 4.4+before-cuda+thor system+after-cuda+80-real
  use_cuda
  use_cmake "$1"
  POLICIES=3.18 selecting "$2" 'DEFAULT t4' < /dev/null
  local expected=80-real
  if [ "$3" = thor ]; then expected=${THOR}a-real; fi
  CUDAARCHS=$3 ok configure
  selects "$expected"
  ok configure
  selects "$expected"
  CUDAARCHS=86-real ok configure
  selects 86-real
  ok configure
  selects 86-real
  ok configure -U GENCODE_REMEMBERED
  selects 75-real
}

test_whole_language_in_cmakes_variable() { # 3.24 full: 3.22
  use_cuda
  use_cmake "$1"
  selecting before-project < /dev/null
  ok configure '-DCMAKE_CUDA_ARCHITECTURES=thor;12.0f'
  selects "${THOR}a-real;120f-real"
}

test_options() {
  use_cuda
  selecting before-cuda 'DEFAULT b200 b300 MINIMAL STRICT' < /dev/null
  ok configure
  selects 100-real
  ok configure -DGENCODE_SUFFIX=f
  selects 100f-real
  ok configure -DGENCODE_MINIMAL=OFF
  selects '100f-real;103f-real'
  refused configure -DGENCODE_FOR=vr200
  says 'Without STRICT it would get'
  ok configure -DGENCODE_STRICT=OFF
  selects 103-real
  says 'CMake Warning' 'needs CUDA 13.4'
}

test_refusal_leaves_a_working_folder() { # 3.22+before-project 4.4+after-cuda full: system+before-cuda 4.4+before-cuda
  use_cuda 13.0
  use_cmake "$1"
  selecting "$2" 'DEFAULT l4' <<< 'add_library(k SHARED k.cu)'
  GENCODE_FOR=v100 refused configure
  says '"v100" (7.0) cannot be built by nvcc 13.0' 'out of GENCODE_FOR'
  same "$(grep -c 'CMake Error' log)" 1
  GENCODE_FOR=h10O refused configure
  says '"h10O" is not a device'
  ok configure
  ok build
  holds b/libk.so 89-real
}

test_swapped_toolkit() {
  use_cuda 12.9
  ln -s "$CUDA" cuda
  use_cuda 13.0
  selecting before-cuda <<< 'add_library(k STATIC k.cu)'
  ok configure "-DCMAKE_CUDA_COMPILER=$PWD/cuda/bin/nvcc" -DGENCODE_FOR=thor
  selects 101a-real
  ln -sfn "$CUDA" cuda
  ok configure
  selects 110a-real
  says 'The compiler was 12.9'
}

test_compiler_chosen_after_select() {
  use_cuda 12.8
  local old=$CUDACXX
  use_cuda 13.0
  project << EOF
project(p CXX)
find_package(Gencode REQUIRED)
gencode_select(DEFAULT thor v100)
add_library(early STATIC k.cu)
set(CMAKE_CUDA_COMPILER "$old")
enable_language(CUDA)
EOF
  ok configure
  ok build
  holds b/libearly.a '70-real 101a-real'
}

test_subprojects() {
  use_cuda
  local child
  for child in first second; do
    project $child << EOF
project($child CUDA)
find_package(Gencode REQUIRED)
gencode_select(DEFAULT t4 SUFFIX none)
message(STATUS "$child=<\${CMAKE_CUDA_ARCHITECTURES}>")
EOF
  done
  project << 'EOF'
project(p NONE)
find_package(Gencode REQUIRED)
if(SELECT)
  gencode_select(DEFAULT h100)
  message(STATUS "early=<${GENCODE_ARCHITECTURES}>")
else()
  set(CMAKE_CUDA_ARCHITECTURES 75-real 86-real CACHE STRING "CUDA architectures")
endif()
add_subdirectory(first)
set(CMAKE_CUDA_ARCHITECTURES 89-real)
add_subdirectory(second)
EOF
  ok configure -DSELECT=ON
  says 'early=<90a-real>' 'first=<90a-real>' 'second=<89-real>' inherits
  same "$(json b/first/gencode.json architectures 0)" 90a-real
  rm -r b
  ok configure -DSELECT=OFF
  says 'first=<75-real;86-real>' 'second=<89-real>'
}

test_neighbours_that_do_not_know_gencode() {
  use_cuda
  POLICIES=3.18 project ours/vendored << 'EOF'
project(vendored CUDA)
set(CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "CUDA architectures")
message(STATUS "vendored=<${CMAKE_CUDA_ARCHITECTURES}>")
EOF
  (cd ours && selecting before-cuda 'DEFAULT h100' <<< 'add_subdirectory(vendored)')
  project << 'EOF'
project(parent NONE)
add_subdirectory(ours)
enable_language(CUDA)
add_library(k STATIC k.cu)
message(STATUS "parent=<${CMAKE_CUDA_ARCHITECTURES}>")
EOF
  for _ in 1 2; do
    ok configure
    # (That is the vendored project's own cache entry.)
    says 'archs=<90a-real>' 'vendored=<90a-real>' 'parent=<75>'
  done
  rm -r b
  CUDAARCHS=86-real ok configure
  says 'archs=<86-real>' 'parent=<86-real>'
}

test_users_rules_file_and_checks() { # 4.4 full: 3.22
  use_cuda
  use_cmake "$1"
  echo 'string(APPEND CMAKE_CUDA_FLAGS_INIT " -DFROM_RULES")' > rules.cmake
  selecting before-cuda << 'EOF'
include(CheckSourceCompiles)
check_source_compiles(CUDA [[
  #if !defined(FROM_RULES) || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900)
  #error
  #endif
  int main() {}
]] SEES_ONLY_THE_FIRST)
check_source_compiles(CUDA "int main() { return FROM_RULES; }" SEES_RULES)
message(STATUS "checks=<${SEES_ONLY_THE_FIRST}|${SEES_RULES}>")
EOF
  printf '#!/bin/sh\necho "$*" >> "%s/calls"\nexec "%s" "$@"\n' "$PWD" "$CUDACXX" > nvcc
  chmod +x nvcc
  CUDACXX=$PWD/nvcc ok configure '-DGENCODE_FOR=a100 h100' -DCMAKE_USER_MAKE_RULES_OVERRIDE_CUDA=rules.cmake
  says 'checks=<|1>'
  # CMake's own test is spared all but one arch.
  grep -E 'CompilerABI\.cu -o' calls > log
  says sm_80
  never_says sm_90
}

test_stray_flags() { # before-cuda full: after-cuda
  use_cuda
  POLICIES=3.18 selecting "$1" <<< 'add_library(k STATIC k.cu)'
  CUDAFLAGS='-arch=sm_80 -DKEPT' NVCC_PREPEND_FLAGS='-gencode=arch=compute_86,code=sm_86' ok configure -DGENCODE_FOR=h100
  says 'took "-arch=sm_80" out of' CUDAFLAGS 'NVCC_PREPEND_FLAGS holds'
  ok build -v
  says -DKEPT
  holds b/libk.a 90a-real
  rm -r b
  ok configure -DGENCODE_FOR=h100 '-DCMAKE_CUDA_FLAGS=-gencode arch=compute_80,code=sm_80' \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_CUDA_FLAGS_RELEASE=-arch=sm_86
  ok build
  holds b/libk.a 90a-real
}

# The package does to the variables what PyTorch's does.
test_torch() {
  use_cuda
  mkdir torch
  cat > torch/TorchConfig.cmake << 'EOF'
enable_language(CUDA)
if(NOT DEFINED TORCH_CUDA_ARCH_LIST AND DEFINED ENV{TORCH_CUDA_ARCH_LIST})
  set(TORCH_CUDA_ARCH_LIST $ENV{TORCH_CUDA_ARCH_LIST})
endif()
set(CMAKE_CUDA_ARCHITECTURES OFF)
string(APPEND CMAKE_CUDA_FLAGS " -DTORCH -gencode arch=compute_75,code=sm_75 -gencode arch=compute_75,code=compute_75")
EOF
  project << 'EOF'
project(p CXX)
find_package(Gencode REQUIRED)
if(TOO_EARLY)
  gencode_select()
endif()
find_package(Torch REQUIRED)
add_library(early STATIC k.cu)
if(NOT TOO_EARLY)
  gencode_select()
endif()
add_library(k STATIC k.cu)
EOF
  TORCH_CUDA_ARCH_LIST=8.6 ok configure "-DTorch_DIR=$PWD/torch"
  ok configure
  same "$(json b/gencode.json architectures 0)" 86-real
  ok configure -DCMAKE_CUDA_ARCHITECTURES=89-real
  ok build -v
  says -DTORCH
  holds b/libk.a 89-real
  holds b/libearly.a 89-real
  ok configure -DTOO_EARLY=ON
  ok build
  holds b/libk.a 89-real
  holds b/libearly.a 89-real
  sed -i /CMAKE_CUDA_FLAGS/d torch/TorchConfig.cmake
  ok configure -DCMAKE_CUDA_ARCHITECTURES=80-real
  ok build
  holds b/libk.a 80-real
  echo 'string(APPEND CMAKE_CUDA_FLAGS " -arch=sm_75")' >> CMakeLists.txt
  refused configure
  says 'CMAKE_CUDA_FLAGS got "-arch=sm_75"'
  ok configure -DGENCODE_ALLOW_OVERRIDES=ON
}

test_before_project_with_a_project_below() { # 3.22 4.4 full: 3.28
  use_cuda
  use_cmake "$1"
  project sub <<< 'project(sub CUDA)
    add_library(k STATIC k.cu)'
  selecting before-project 'DEFAULT h100' <<< 'add_subdirectory(sub)'
  ok configure
  ok build
  holds b/sub/libk.a 90a-real
}

test_ignore_and_ptx() {
  use_cuda
  selecting before-cuda 'DEFAULT a100 l4 PTX highest IGNORE TORCH_CUDA_ARCH_LIST' < /dev/null
  TORCH_CUDA_ARCH_LIST=7.5 ok configure
  selects '80-real;89-real;89-virtual'
  CUDAARCHS='75;80' ok cmake -S . -B c -DGENCODE_PTX=none
  selects '75-real;80-real'
  refused cmake -S . -B d -DGENCODE_PTX=none -DGENCODE_FOR=90-virtual
  selecting before-cuda 'IGNORE TORCH_ARCHS' < /dev/null
  refused configure
  says TORCH_ARCHS TORCH_CUDA_ARCH_LIST
}
