# shellcheck shell=bash disable=SC2016
# gencode_target, gencode_sources and gencode_header.

test_group_sources_are_the_targets_own() { # 3.22+STATIC 3.28+OBJECT full: system+MODULE 4.4+SHARED
  use_cuda
  use_cmake "$1"
  mkdir -p 'my system' usage
  echo 'inline void noisy() { int unused; }' > 'my system/noisy.h'
  touch usage/usage.h
  hopper_kernel sub/h.cu
  cat >> sub/h.cu << 'EOF'
#include <noisy.h>
#include <usage.h>
static_assert(LATE + USAGE + OPTION + PER_FILE + HAVE_HOPPER == 5 && __cplusplus == 201402L, "");
#if !defined(__PIC__) || defined(__PIE__) || defined(HAVE_NEVER) || (defined(EXPORTS) && !defined(k_EXPORTS))
#error
#endif
EOF
  echo 'gencode_sources(k NAME hopper SOURCES h.cu REQUIRES wgmma DEFINE HAVE_HOPPER RESULT images)
    message(STATUS "hopper=<${images}>")' > sub/CMakeLists.txt
  kernel conditional.cu conditional
  kernel offered.cu offered
  selecting before-cuda << EOF
add_library(usage INTERFACE)
target_include_directories(usage INTERFACE "\$<BUILD_INTERFACE:\${CMAKE_SOURCE_DIR}/usage>")
target_compile_definitions(usage INTERFACE USAGE=1)
target_sources(usage INTERFACE "\$<BUILD_INTERFACE:\${CMAKE_SOURCE_DIR}/offered.cu>")
add_library(k $2 k.cu "\$<\$<BOOL:1>:conditional.cu>")
add_subdirectory(sub)
gencode_sources(k NAME never SOURCES absent.cu REQUIRES tcgen05 DEFINE HAVE_NEVER)
gencode_verify(k)
target_link_libraries(k PRIVATE usage)
target_include_directories(k SYSTEM PRIVATE "my system")
target_compile_definitions(k PRIVATE LATE=1 \$<\$<IN_LIST:$2,SHARED\$<SEMICOLON>MODULE>:EXPORTS>)
target_compile_options(k PRIVATE -DOPTION=1 -Xcompiler=-Werror=unused-variable)
set_source_files_properties(sub/h.cu PROPERTIES COMPILE_OPTIONS -DPER_FILE=1)
set_target_properties(k PROPERTIES POSITION_INDEPENDENT_CODE ON CUDA_STANDARD 14)
install(TARGETS k usage EXPORT k DESTINATION lib OBJECTS DESTINATION lib)
install(EXPORT k DESTINATION lib)
add_library(other STATIC k.cu)
EOF
  ok configure '-DGENCODE_FOR=a100 9.0'
  says 'hopper=<90a-real>' 'k/hopper leaves out a100 (8.0)' 'k/hopper  left out  SASS' 'k/never is not built'
  same "$(json b/gencode.json kernels 1 group) $(json b/gencode.json kernels 1 gpus 0 status)" 'hopper left out'
  ok build
  holds b/CMakeFiles/k.dir/sub/h.cu.o 90a-real
  local name
  for name in k.dir/{k,conditional,offered} other.dir/k; do holds "b/CMakeFiles/$name.cu.o" '80-real 90-real'; done
  ok cmake --install b --prefix stage
  ok configure
  ok build
  never_says Building
}

test_unseen_source_is_not_built_silently() {
  use_cuda
  hopper_kernel h.cu
  selecting after-cuda << 'EOF'
add_library(k STATIC "$<LOWER_CASE:K.CU>")
gencode_sources(k NAME hopper SOURCES h.cu REQUIRES wgmma)
EOF
  ok configure '-DGENCODE_FOR=a100 h100'
  refused build
  says 'Gencode: this file has no architectures'
}

separable_project() {
  hopper_kernel h.cu
  echo 'void launch_plain(), launch_hopper(); int main() { launch_plain(); launch_hopper(); }' > main.cpp
  selecting before-cuda << 'EOF'
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_executable(direct main.cpp k.cu)
add_library(library STATIC k.cu)
add_library(resolved STATIC k.cu)
set_target_properties(resolved PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON)
foreach(target direct library resolved)
  gencode_sources(${target} NAME hopper SOURCES h.cu REQUIRES wgmma)
  gencode_verify(${target})
endforeach()
foreach(target library resolved)
  add_executable(uses_${target} main.cpp)
  target_link_libraries(uses_${target} PRIVATE ${target})
endforeach()
EOF
}

test_separable_compilation() { # 4.4+12.9 full: 3.22+13.2
  use_cmake "$1"
  use_cuda "$2"
  use_cuobjdump
  separable_project
  ok configure '-DGENCODE_FOR=a100 9.0'
  ok build
  local program
  for program in direct uses_library uses_resolved; do
    ok gencode check b/$program --for h100
    says '2 kernels in 80-real 90-real 90a-real' SASS
  done
  sed -i 's/VERSION 3.22/VERSION 3.10/' CMakeLists.txt
  refused configure
  says CMP0105
}

test_exported_separable_library() {
  need ninja
  use_cuda 13.2
  use_cuobjdump
  separable_project
  echo 'install(TARGETS library EXPORT k)
    install(EXPORT k DESTINATION lib)' >> CMakeLists.txt
  ok configure -DGENCODE_FOR=9.0 -G 'Ninja Multi-Config'
  ok build --config Release --target library
  ok cmake --install b --prefix stage
  project user << 'EOF'
project(user CXX CUDA)
include(../stage/lib/k.cmake)
add_executable(app ../main.cpp)
set_target_properties(app PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON CUDA_ARCHITECTURES 90-real)
target_link_libraries(app library)
EOF
  ok cmake -S user -B user/b
  ok cmake --build user/b
  ok gencode check user/b/app --for h100
  says '2 kernels' SASS
}

test_device_lto() {
  use_cmake 3.28
  use_cuda 13.0
  use_cuobjdump
  separable_project
  refused configure '-DGENCODE_FOR=a100 h100' -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
  says 'device LTO' 'CUDA 13.2'
  rm -r b
  use_cuda 13.2
  ok configure '-DGENCODE_FOR=a100 h100' -DCMAKE_INTERPROCEDURAL_OPTIMIZATION_RELEASE=ON -DCMAKE_BUILD_TYPE=Release
  ok build -v --target direct uses_library
  says code=lto_90a
  ok gencode check b/direct b/uses_library --for h100 --json
  same "$(json out files 1 kernels) $(json out files 1 images 0) $(json out files 1 images 1)" '2 80-real 90a-real'
  sed -i s/wgmma/tcgen05/ CMakeLists.txt
  refused configure -DGENCODE_FOR=10.0
  says sm_100f
  kernel h.cu hopper tcgen05.fence::before_thread_sync
  ok configure -DGENCODE_FOR=b200
  ok build --target direct
  holds b/direct 100a-real
}

test_wrong_calls() {
  use_cuda
  local row
  selecting after-cuda << 'EOF'
add_library(k STATIC k.cu)
add_library(other STATIC k.cu)
add_library(alias ALIAS k)
add_library(headers INTERFACE)
gencode_sources(k NAME taken SOURCES REQUIRES tma)
gencode_header(k "${CMAKE_BINARY_DIR}/include/k.hpp")
include(call.cmake)
EOF
  for row in 'gencode_sources(k NAME "a b" SOURCES)|"a b"' 'gencode_sources(k NAME taken SOURCES)|already' \
    'gencode_sources(k NAME g SOURCES DEFINE "1 x")|"1 x"' 'gencode_target(alias REQUIRES tma)|alias' \
    'gencode_target(headers REQUIRES tma)|headers' 'gencode_header(other include/k.hpp)|k.hpp' \
    'gencode_header(other CMakeFiles)|folder' 'gencode_sources(k NAME g SOURCES EXCEPT later)|name a group' \
    'gencode_sources(k NAME g SOURCES SUPPORTS native)|describes the code' \
    'gencode_sources(k NAME g SOURCES AS_LISTED)|SUPPORTS' \
    'gencode_resolve(r FOR h100 TOOLKIT 13.0 COMPILER nvcc)|not both'; do
    echo "${row%|*}" > call.cmake
    refused configure -DGENCODE_FOR=h100
    says 'Gencode: ' "${row#*|}"
  done
}

test_whole_targets() {
  use_cuda
  use_cuobjdump
  hopper_kernel h.cu
  selecting after-cuda << 'EOF'
add_library(h STATIC h.cu)
gencode_target(h SUPPORTS 9.0a RESULT images)
message(STATUS "h=<${images}>")
add_library(ptx OBJECT k.cu)
set_target_properties(ptx PROPERTIES CUDA_PTX_COMPILATION ON)
gencode_target(ptx PTX_ONLY)
gencode_verify(ptx)
EOF
  ok configure '-DGENCODE_FOR=l4 9.0+PTX thor'
  says 'h=<90a-real>' 'h leaves out l4 (8.9), thor (11.0)'
  ok build
  holds b/libh.a 90a-real
  grep -q '^.target sm_89$' b/CMakeFiles/ptx.dir/k.ptx
  refused configure -DGENCODE_FOR=l4
  says 'Target h cannot be built' 'not in SUPPORTS'
}

test_header_follows_the_rule() {
  ok cmake -P "$SOURCE/tests/integration/header_rule.cmake"
  ok c++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only header_rule.cpp
}

test_headers_of_two_targets() {
  use_cuda
  local name
  for name in one two; do
    echo "#include \"$name.hpp\"
      bool $name(int major) { auto *volatile ask = gencode::runs_on; return ask(major, 0); }" > $name.cpp
  done
  echo '#include "mine/three.hpp"
    static_assert(my::gpus::late_group::runs_on(9, 0) && !my::gpus::late_group::runs_on(8, 0));
    bool one(int), two(int);
    int main() { return one(8) && !two(8) && two(9) ? 0 : 1; }' > main.cpp
  selecting before-cuda << 'EOF'
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Werror>")
foreach(name one two)
  add_library(${name} STATIC ${name}.cpp)
  gencode_header(${name} ${name}.hpp)
endforeach()
gencode_target(two REQUIRES tma)
add_executable(app main.cpp)
target_link_libraries(app one two)
gencode_header(app mine/three.hpp NAMESPACE my::gpus)
gencode_sources(app NAME ${GROUP} SOURCES k.cu SUPPORTS 9.0)
EOF
  ok configure '-DGENCODE_FOR=a100 h100' -DGROUP=late-group
  ok build
  ok b/app
  ok configure
  ok build
  never_says Building
  echo 'set_target_properties(one PROPERTIES CUDA_ARCHITECTURES 75-real)' >> CMakeLists.txt
  ok configure
  grep -q 'images\[\] = "75-real"' b/one.hpp
  refused configure -DGROUP=default
  says 'cannot name a C++ namespace'
}

test_groups_that_share_the_work() {
  use_cuda 13.0
  hopper_kernel h.cu
  kernel rest.cu rest
  kernel both.cu both
  kernel listed.cu listed
  echo 'int defined = ONE + TWO;' >> listed.cu
  selecting before-cuda 'SUPPORTS 8.0+ COMPRESS' << 'EOF'
add_library(k STATIC k.cu)
gencode_sources(k NAME hopper SOURCES h.cu both.cu REQUIRES wgmma DEFINE ONE TWO=2)
gencode_sources(k NAME ada SOURCES both.cu SUPPORTS 8.9)
gencode_sources(k NAME rest SOURCES rest.cu EXCEPT hopper 12.0f MINIMAL)
gencode_sources(k NAME listed SOURCES listed.cu SUPPORTS 8.0+PTX AS_LISTED)
gencode_verify(k)
add_library(other STATIC k.cu)
gencode_target(other EXCEPT ampere ada MINIMAL RESULT images)
message(STATUS "other=<${images}>")
EOF
  ok configure '-DGENCODE_FOR=t4 a100 l4 h100 rtx-5090'
  says 'SUPPORTS leaves out t4' 'other=<90-real;120-real>' 'COMPRESS needs a driver for CUDA 12.4 (550)'
  ok build -v --target k
  says --compress-mode=size
  holds b/CMakeFiles/k.dir/both.cu.o '89-real 90a-real'
  holds b/CMakeFiles/k.dir/rest.cu.o 80-real
  holds b/CMakeFiles/k.dir/listed.cu.o '80-real 80-virtual'
  refused configure -DGENCODE_FOR=t4
  says 'can serve none of the GPUs'
}
