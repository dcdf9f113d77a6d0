# shellcheck shell=bash disable=SC2016
# The ways to get Gencode into a project.

consumer() {
  printf '%s\n' 'project(p NONE)' "$1" 'find_package(Gencode 0.1 REQUIRED)' \
    'gencode_resolve(r FOR thor TOOLKIT 12.9)' 'message(STATUS "archs=<${r_ARCHITECTURES}>")' | project
}

test_fetch_content() { # 4.4 full: 3.22
  need git
  use_cmake "$1"
  unset CMAKE_PREFIX_PATH
  PATH=${PATH/"$PREFIX/bin:"/}
  copy_of_checkout upstream
  git -C upstream init -q
  git -C upstream add .
  git -C upstream -c user.name=test -c user.email=test@localhost commit -qm copy
  consumer "include(FetchContent)
    FetchContent_Declare(Gencode GIT_REPOSITORY \"file://$PWD/upstream\" GIT_TAG $(git -C upstream rev-parse HEAD))
    FetchContent_MakeAvailable(Gencode)"
  ok configure
  selects 101a-real
}

# Inside the project's tree, --warn-uninitialized looks at our files too.
test_add_subdirectory_with_old_policies_and_strict_warnings() { # 3.22 full: 4.4
  use_cuda
  use_cuobjdump
  use_cmake "$1"
  copy_of_checkout gencode
  export XDG_CACHE_HOME=$SCRATCH/cache-of-verify
  hopper_kernel h.cu
  POLICIES=3.10 project << 'EOF'
project(p CXX)
add_subdirectory(gencode)
gencode_detect(gpu)
gencode_device(device thor)
gencode_add_device(box CAPABILITY 8.0)
gencode_select(DEFAULT native FALLBACK box h100)
enable_language(CUDA)
add_library(k STATIC k.cu)
gencode_target(k SUPPORTS 8.0+PTX)
gencode_sources(k NAME hopper SOURCES h.cu REQUIRES wgmma)
gencode_header(k k.hpp)
gencode_verify(k)
EOF
  ok configure --warn-uninitialized -Werror=dev -Wno-error=deprecated
  ok build
  holds b/libk.a '80-real 90a-real'
  same "$(find "$XDG_CACHE_HOME" -type f -size +1k -printf '%f\n' | grep -v probe)" verify
  ok cmake --install b --prefix stage
  [ ! -e stage ]
}

test_cpack_archive() {
  ok cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD/packed"
  tar -xf packed/gencode-*.tar.gz
  CMAKE_PREFIX_PATH=$(echo "$PWD"/gencode-*)
  consumer ''
  ok configure
  selects 101a-real
  grep -q "^Gencode_DIR.*=$CMAKE_PREFIX_PATH" b/CMakeCache.txt
  [ -f "$CMAKE_PREFIX_PATH/share/doc/gencode/LICENSE" ]
  ok "$CMAKE_PREFIX_PATH/bin/gencode" flags thor --cuda 13
}

test_version_and_arguments() {
  consumer 'find_package(Gencode 99 REQUIRED)'
  refused configure
  says 'requested version "99"'
  local call
  for call in 'gencode_select(DEFALT h100)|DEFALT' 'gencode_select(DEFAULT)|value after DEFAULT' \
    'gencode_resolve(r TOOLKIT 13)|needs FOR' 'gencode_device(d h10O)|h100' 'gencode_target(x)|not a target' \
    'gencode_add_device(thor CAPABILITY 8.0)|OVERRIDE' 'gencode_select(FALLBACK native)|cannot hold native'; do
    consumer "find_package(Gencode REQUIRED)
      ${call%|*}"
    refused configure
    says "${call#*|}"
  done
}

test_shared_read_only_install() {
  use_cuda
  cp -R "$PREFIX" shared
  local before job jobs=()
  before=$(find shared -printf '%p %T@\n')
  chmod -R a-w shared
  selecting before-cuda < /dev/null
  for job in 1 2 3; do
    FAKE_GPUS="8.$((job * 3 % 9)) GPU" cmake -S . -B b$job "-DGencode_ROOT=$PWD/shared" > log$job &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job"; done
  chmod -R u+w shared
  same "$(json b2/gencode.json architectures 0) $(json b3/gencode.json architectures 0)" '86-real 80-real'
  same "$(find shared -printf '%p %T@\n')" "$before"
}

test_the_layer_check_can_fail() {
  cp -R "$SOURCE/modules" .
  echo '_gencode_plan()' >> modules/model/images.cmake
  refused cmake -Dmodules=modules -P "$SOURCE/tools/layers.cmake"
  says 'a later layer' 'a cycle'
  cp "$SOURCE/modules/model/images.cmake" modules/model
  sed -i '/_gencode_include(host job/d' modules/scripts/verify.cmake
  refused cmake -Dmodules=modules -P "$SOURCE/tools/layers.cmake"
  says 'nothing has included'
}

test_a_packagers_compiler_and_a_fault_in_the_source() {
  copy_of_checkout source
  sed -i '1i #ifdef PACKAGER\n#error the flags arrived\n#endif' source/src/programs/preload.cpp
  printf '#!/bin/sh\necho "$*" >> "%s/calls"\nexec c++ "$@"\n' "$PWD" > cxx
  chmod +x cxx
  CUDACXX=/no/cuda/is/needed CXX=$PWD/cxx CXXFLAGS=-DPACKAGER ok cmake -S source -B b -DBUILD_TESTING=OFF -DCMAKE_BUILD_TYPE=MinSizeRel
  refused build --target preload
  says 'the flags arrived'
  grep -q -- '-Os .*preload' calls
  [ -s b/compile_commands.json ]
}

test_selecting_compiles_nothing_of_ours() {
  use_cuda
  selecting before-cuda 'DEFAULT h100' <<< 'add_library(k STATIC k.cu)'
  XDG_CACHE_HOME=$PWD/cache ok configure "-DGencode_DIR=$("$SOURCE/bin/gencode" --print-cmake-dir)"
  XDG_CACHE_HOME=$PWD/cache ok build
  grep -q "^Gencode_DIR.*=$SOURCE/cmake" b/CMakeCache.txt
  same "$(find . -path './cache/*' -type f -size +1k)" ''
}

test_without_the_libraries() {
  local offline=(env https_proxy=http://127.0.0.1:9 cmake -S "$SOURCE" -B b -DBUILD_TESTING=OFF -DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON)
  refused "${offline[@]}"
  says nlohmann-json3-dev libcli11-dev -DGENCODE_PROGRAMS=OFF
  ok "${offline[@]}" -DGENCODE_PROGRAMS=OFF
  ok cmake --install b --prefix alone
  ok alone/bin/gencode flags thor --cuda 13 --format cmake
  prints 110a-real
}

test_two_copies_are_named() {
  cp -R "$PREFIX/share/gencode" newer
  echo 99.0.0 > newer/data/version.txt
  printf '%s\n' 'project(p NONE)' 'include(${first})' 'include(${second})' | project
  local older=$PREFIX/share/gencode/cmake/GencodeConfig.cmake newer=$PWD/newer/cmake/GencodeConfig.cmake
  ok configure "-Dfirst=$older" "-Dsecond=$newer"
  says "$(cat "$SOURCE/data/version.txt")" 99.0.0 "include(\"$newer\")"
  ok configure "-Dfirst=$newer" "-Dsecond=$older"
  never_says Warning
}

test_a_private_link_to_jit_is_not_exported() { # 3.22 full: 4.4
  use_cmake "$1"
  echo '#include <gencode/jit.hpp>' > k.cpp
  project <<< 'project(p CXX)
    find_package(Gencode REQUIRED)
    add_library(k STATIC k.cpp)
    target_link_libraries(k PRIVATE Gencode::jit m)
    export(TARGETS k FILE k.cmake)'
  ok configure
  ok build
  cp b/k.cmake log
  says LINK_ONLY:m
  never_says Gencode
}

test_the_conda_recipe_has_our_version() {
  grep -qx "  version: $(cat "$SOURCE/data/version.txt")" "$SOURCE/tools/conda/recipe.yaml"
}
