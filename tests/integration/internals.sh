# shellcheck shell=bash disable=SC2016
# What modules/base/cmake_internals.cmake assumes of CMake, on every version.

test_assumptions() { # 3.22 4.4 full: 3.24 system 3.28
  use_cuda
  use_cmake "$1"
  local internals=$PREFIX/share/gencode/modules/base/cmake_internals.cmake
  cat > rules.cmake << EOF
include("$internals")
if(NOT COMMAND seen)
  _gencode_is_compiler_test(test)
  file(APPEND "$PWD/try_compiles" "\${test} ")
endif()
EOF
  project << EOF
include("$internals")
function(seen)
  string(JOIN " " text \${ARGN})
  message(STATUS "seen: \${text}")
endfunction()
function(on_archs variable access value file)
  _gencode_is_identification(inside "\${file}")
  if(inside AND value STREQUAL "refused")
    _gencode_placeholder(CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES \${CMAKE_CUDA_ARCHITECTURES} PARENT_SCOPE)
  endif()
endfunction()
function(on_target)
  seen(target)
endfunction()
function(on_findcuda variable access)
  if(access MATCHES MODIFIED)
    _gencode_findcuda_state(source)
    seen(findcuda \${source_format} \${\${source_options}})
  endif()
endfunction()
function(on_failure variable access value)
  if(access STREQUAL READ_ACCESS AND value)
    seen(failed)
  endif()
endfunction()
cmake_policy(SET CMP0126 OLD)
project(p CXX)
_gencode_watch_failed_identification(on_failure)
_gencode_cache_writer(writer OURS)
_gencode_cuda_was_enabled(enabled)
_gencode_cache_writer(typed CMAKE_CUDA_ARCHITECTURES)
seen(typed \${typed})
seen(before \${writer} \${enabled})
set(OURS hiding)
_gencode_keep_hidden(OURS)
set(OURS unused CACHE STRING "")
seen(\${OURS} \$CACHE{OURS})
set(CMAKE_USER_MAKE_RULES_OVERRIDE_CUDA "$PWD/rules.cmake")
if(PLACEHOLDER)
  set(CMAKE_CUDA_ARCHITECTURES refused)
  variable_watch(CMAKE_CUDA_ARCHITECTURES on_archs)
endif()
enable_language(CUDA)
_gencode_cache_writer(writer CMAKE_CUDA_ARCHITECTURES)
_gencode_incoming_compiler(incoming)
seen(archs \${CMAKE_CUDA_ARCHITECTURES} by \${writer})
seen(incoming \${incoming} .)
_gencode_outlive_cache_deletion(OURS "a;b")
include(CheckSourceCompiles)
check_source_compiles(CUDA "int main() {}" WORKS)
_gencode_watch_new_targets(on_target)
add_library(k STATIC k.cu)
include(ExternalProject)
ExternalProject_Add(child SOURCE_DIR "$PWD" BINARY_DIR "$PWD/child" STAMP_DIR "$PWD/stamps")
_gencode_external_project(child child)
seen(child \${child} \${child_source} \${child_runs_cmake} \${child_stamps})
set(CUDA_TOOLKIT_ROOT_DIR "$CUDA/targets/x86_64-linux")
set(CUDA_NVCC_EXECUTABLE "$CUDACXX")
find_package(CUDA REQUIRED)
_gencode_watch_findcuda(on_findcuda)
cuda_compile_ptx(files k.cu OPTIONS -DOWN)
EOF
  ok configure -DOURS=first -Wno-dev -Wno-deprecated
  says 'before command-line FALSE' 'hiding first' 'by cmake' 'incoming .' 'seen: target' 'findcuda PTX -DOWN'
  says "child $PWD/child $PWD TRUE $PWD/stamps/./child-configure"
  same "$(cat try_compiles)" 'TRUE FALSE '
  grep -q 'stamps/child-configure' b/CMakeFiles/child.dir/build.make
  local other
  other=$(use_cuda 12.9 && echo "$CUDACXX")
  ok configure "-DCMAKE_CUDA_COMPILER=$other" -Wno-dev -Wno-deprecated
  says 'before command-line TRUE' "incoming $other" 'hiding a b'
  ok cmake -S . -B placeholder -DPLACEHOLDER=ON -DCMAKE_CUDA_ARCHITECTURES:STRING=80 -Wno-dev -Wno-deprecated
  says 'archs 75-real' 'typed command-line'
  never_says 'seen: failed'
  NVCC_APPEND_FLAGS=-ccbin=/no/compiler refused cmake -S . -B failing -DPLACEHOLDER=ON -Wno-dev -Wno-deprecated
  says 'seen: failed'
}
