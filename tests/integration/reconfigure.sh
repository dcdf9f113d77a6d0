# shellcheck shell=bash disable=SC2016
# A request survives what projects and CMake do.

# Every name that our code sets, reads or gives to a parameter.
local_names() {
  find "$SOURCE"/{modules,cmake} -name '*.cmake' -exec cat {} + | grep -v '^ *#' |
    grep -oE '\b[a-z][a-z0-9_]*\b' | grep -vE '^(gencode_|cmake_)' | sort -u
}

test_users_variables() { # cache+4 full: cache+ON normal+1
  use_cuda
  local name
  for name in $(local_names); do
    if [ "$1" = cache ]; then echo "set($name $2 CACHE STRING \"\")"; else echo "set($name $2)"; fi
  done > names.cmake
  hopper_kernel h.cu
  printf 'tag\tcompute_capability\nacme/box\t8.0\n' > own.tsv
  project << 'EOF'
project(p CXX)
if(POLLUTE)
  include(names.cmake)
endif()
find_package(Gencode REQUIRED)
gencode_add_catalog(own.tsv)
gencode_add_fleet(lab FOR acme/box "NVIDIA H100 PCIe")
gencode_resolve(R FOR thor ampere+ no-orin p5.48xlarge -arch=sm_75 TOOLKIT 12.9 MINIMAL)
gencode_device(D thor)
gencode_detect(G)
gencode_select(DEFAULT native lab 12.0+PTX)
enable_language(CUDA)
add_library(k STATIC k.cu)
gencode_target(k SUPPORTS 8.0+PTX)
gencode_sources(k NAME h SOURCES h.cu REQUIRES wgmma DEFINE H)
gencode_header(k k.hpp)
gencode_verify(k)
file(WRITE "${CMAKE_BINARY_DIR}/answers" "${R_FLAGS} ${D_ARCH} ${G_NAMES} ${GENCODE_FLAGS}")
EOF
  export FAKE_GPUS='8.9 L4'
  ok cmake -S . -B clean
  ok configure -DPOLLUTE=ON
  for name in answers gencode.json k.hpp CMakeFiles/k.dir/flags.make; do
    same "$(sed 's|/clean|/b|g' clean/$name)" "$(cat b/$name)"
  done

  project other <<< 'project(p CXX CUDA)
    add_library(k STATIC k.cu)
    set_property(TARGET k APPEND PROPERTY CUDA_ARCHITECTURES 80-real)'
  if [ "$1" = cache ]; then set -- -C names.cmake; else set -- "-DCMAKE_PROJECT_INCLUDE=$PWD/names.cmake"; fi
  ok gencode run --for 'h100 thor' -- cmake "$@" -S other -B o
  says 'also builds 80-real'
  ok cmake --build o
  holds o/libk.a "80-real 90a-real ${THOR}a-real"
}

test_a_projects_cache_entry_is_no_request() { # 3.22 full: 4.4
  use_cuda
  use_cmake "$1"
  local line
  for line in 'TORCH_CUDA_ARCH_LIST 7.5 CACHE STRING ""' 'CMAKE_CUDA_ARCHITECTURES 75 CACHE STRING "" FORCE' \
    'GENCODE_FOR t4 CACHE STRING "" FORCE' 'GENCODE_SUFFIX none CACHE STRING ""'; do
    selecting before-cuda 'DEFAULT h100' <<< "set($line)
      if(STOP)
        message(FATAL_ERROR stop)
      endif()"
    ok configure -DSTOP=OFF
    ok configure
    selects 90a-real
    refused configure -DSTOP=ON
    says stop
    ok configure -DSTOP=OFF
    selects 90a-real
  done
  # The builder's word counts, even where it is the project's too.
  ok configure -DGENCODE_FOR=t4
  selects 75-real
}

test_an_injected_project_is_refused_every_time() {
  use_cuda
  project << 'EOF'
project(p CUDA)
set(CMAKE_CUDA_ARCHITECTURES 75-real CACHE STRING "" FORCE)
add_library(k STATIC k.cu)
set_property(TARGET k PROPERTY CUDA_ARCHITECTURES $CACHE{CMAKE_CUDA_ARCHITECTURES})
EOF
  for _ in 1 2; do
    CUDAARCHS=90 refused inject
    says 'target k loses 90'
  done
}

test_new_compiler() { # 4.4+select system+inject full: 3.22+select
  use_cmake "$1"
  use_cuda 12.9
  local old=$CUDACXX how=configure
  use_cuda 13.0
  selecting before-cuda 'FALLBACK t4' <<< 'add_library(k STATIC k.cu)'
  if [ "$2" = inject ]; then
    how=inject
    project <<< 'project(p CUDA)
      add_library(k STATIC k.cu)'
  fi
  ok $how -DGENCODE_FOR=a100 "-DCMAKE_CUDA_COMPILER=$CUDACXX"
  # The old compiler has no sm_70, and must not be the one to judge.
  ok $how '-DGENCODE_FOR=v100;thor' -DGENCODE_SUFFIX=none "-DCMAKE_CUDA_COMPILER=$old"
  ok configure
  ok build
  holds b/libk.a '70-real 101-real'
}

test_what_a_project_reads() { # 3.22+inject 4.4+select full: 3.24+select 4.4+inject
  use_cuda 13.0
  use_cmake "$1"
  local select='' how=inject early='110;120'
  if [ "$2" = select ]; then
    select='find_package(Gencode REQUIRED)
      gencode_select()' how=configure early='110a-real;120a-real'
  fi
  touch empty.cmake
  project << EOF
$select
project(p CXX)
message(STATUS "early=<\${CMAKE_CUDA_ARCHITECTURES}>")
if(LATE)
  set(CMAKE_CUDA_COMPILER "\${LATE}")
endif()
enable_language(CUDA)
add_library(k STATIC k.cu)
EOF
  ok $how '-DGENCODE_FOR=thor;rtx-5090' --toolchain empty.cmake
  says "early=<$early>"
  never_says Warning
  ok build
  holds b/libk.a '110a-real 120a-real'
  rm -r b
  refused $how -DGENCODE_FOR=v100
  says 'early=<70>' 'cannot be built'
  rm -r b
  ok $how -DGENCODE_FOR=thor "-DLATE=$(use_cuda 12.9 && echo "$CUDACXX")"
  says 'before the compiler was known' 'the plan is for 101'
}

test_reports_tell_the_build() {
  use_cuda 13.0
  selecting before-cuda << 'EOF'
add_library(k STATIC k.cu)
gencode_header(k k.hpp)
set_property(TARGET k PROPERTY CUDA_ARCHITECTURES OFF)
target_compile_options(k PRIVATE ${OPTIONS})
EOF
  ok configure -DGENCODE_FOR=h100
  says "gets the compiler's default"
  same "$(json b/gencode.json kernels 0 images 0) $(json b/gencode.json kernels 0 gpus 0 status)" '75-real PTX'
  ok configure -DOPTIONS=-gencode=arch=compute_80,code=sm_80
  says 'left out'
  ok build
  holds b/libk.a 80-real
  grep -q 'images\[\] = "80-real"' b/k.hpp
}

test_exported_group() { # a100,h100 full: 8.0,9.0
  use_cuda
  hopper_kernel h.cu
  selecting before-cuda << 'EOF'
add_library(k STATIC k.cu)
set_property(TARGET k PROPERTY CUDA_SEPARABLE_COMPILATION ON)
gencode_sources(k NAME h SOURCES h.cu REQUIRES wgmma)
install(TARGETS k EXPORT k)
install(EXPORT k DESTINATION lib)
EOF
  ok configure "-DGENCODE_FOR=$1"
  ok build
  ok cmake --install b --prefix stage
  echo 'void launch_hopper(); int main() { launch_hopper(); }' > main.cpp
  project user << 'EOF'
project(user CXX CUDA)
include(../stage/lib/k.cmake)
add_executable(app ../main.cpp)
set_target_properties(app PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON CUDA_ARCHITECTURES 80)
target_link_libraries(app k)
EOF
  ok cmake -S user -B user/b
  ok cmake --build user/b
  ok gencode check user/b/app --for h100
  says 'SASS  90a-real'
  use_cuobjdump
  ok "$CUOBJDUMP" -symbols user/b/app
  grep -q 'ENTRY.*hopper' out
}

test_family_and_ptx_under_device_lto() {
  use_cuda 13.2
  use_cmake 4.4
  echo 'int main() {}' >> main.cpp
  POLICIES=3.25 selecting before-cuda << 'EOF'
add_executable(app k.cu main.cpp)
set_target_properties(app PROPERTIES CUDA_SEPARABLE_COMPILATION ON INTERPROCEDURAL_OPTIMIZATION ON)
EOF
  refused configure -DGENCODE_FOR=b200+PTX -DGENCODE_SUFFIX=f
  says 'sm_100 beside sm_100f'
  ok configure -DGENCODE_SUFFIX=none
  ok build
}

test_generated_source() {
  use_cuda
  hopper_kernel h.cu
  selecting before-cuda << 'EOF'
add_library(k STATIC k.cu)
gencode_sources(k NAME h SOURCES made.cu REQUIRES wgmma)
add_custom_command(OUTPUT made.cu COMMAND cp "${CMAKE_SOURCE_DIR}/h.cu" made.cu)
EOF
  ok configure '-DGENCODE_FOR=a100 h100'
  ok build
  holds b/CMakeFiles/k.dir/made.cu.o 90a-real
}

test_hidden_arch_flags() { # 3.22+before-cuda full: 4.4+after-cuda
  use_cuda
  use_cmake "$1"
  echo '-DKEPT -gencode arch=compute_80,code=sm_80' > options.txt
  project sub <<< 'add_library(s STATIC k.cu)'
  selecting "$2" <<< 'add_library(k STATIC k.cu)
    add_subdirectory(sub)'
  echo 'int kept = KEPT;' >> k.cu
  CUDACXX="$CUDACXX -gencode=arch=compute_86,code=sm_86" ok configure -DGENCODE_FOR=h100 \
    "-DCMAKE_CUDA_FLAGS=--options-file $PWD/options.txt"
  ok configure "-DCMAKE_CUDA_FLAGS=--options-file $PWD/options.txt -Xptxas -arch=sm_80 -g"
  ok build
  holds b/libk.a 90a-real
  holds b/sub/libs.a 90a-real
}
