# shellcheck shell=bash disable=SC2016
# clang as the CUDA compiler.

# use_clang <toolkit>: with the toolkit in the layout that clang looks for.
use_clang() {
  need clang++-22
  need clang-linker-wrapper-22
  use_cuda "$1"
  local root=$PWD/root-$1 target=$CUDA/targets/x86_64-linux
  mkdir -p "$root/bin"
  ln -s "$target"/{include,lib} "$CUDA/nvvm" "$root"
  ln -s "$CUDA"/bin/* "$root/bin"
  export CUDAToolkit_ROOT=$root
  printf '#!/bin/sh\necho "$*" >> "%s/calls"\nexec clang++-22 "$@"\n' "$PWD" > clang++
  chmod +x clang++
  export CUDACXX=$PWD/clang++
}

test_what_it_can_build() {
  use_clang 13.0
  ok gencode flags thor --format cmake
  prints 110a-real
  use_clang 12.8
  ok gencode flags b300 --format cmake
  prints 100-real
  says 'the toolkit is the limit' 12.9
  use_clang 12.9
  exits 1 gencode flags sm_100f
  says 'clang is the limit'
  ok gencode flags b200 --suffix f --format cmake
  prints 100a-real
  says 'clang is the limit'
  ok gencode flags 11.0a a100 compute_90 --format clang
  local flags
  read -ra flags < out
  kernel k.cu plain
  ok "$CUDACXX" "--cuda-path=$CUDAToolkit_ROOT" "${flags[@]}" -c k.cu
  holds k.o '80-real 90-real 90-virtual 101a-real'
  CUDAToolkit_ROOT=$PWD/nowhere exits 1 gencode flags h100
  says 'finds no CUDA toolkit'
}

test_project() { # full: 3.22+before-project system+before-cuda 4.4+after-cuda
  use_cmake "$1"
  use_clang 12.9
  hopper_kernel h.cu
  selecting "$2" << 'EOF'
message(STATUS "flags=<${GENCODE_FLAGS}>")
add_library(k STATIC k.cu)
add_library(groups STATIC k.cu)
gencode_sources(groups NAME hopper SOURCES h.cu REQUIRES wgmma)
gencode_verify(groups)
EOF
  ok configure '-DGENCODE_FOR=thor h100 8.0+PTX'
  says 'flags=<--cuda-gpu-arch=sm_80;'
  never_says Warning
  ok build
  holds b/libk.a '80-real 80-virtual 90a-real 101a-real'
  holds b/CMakeFiles/groups.dir/h.cu.o 90a-real
  rm calls
  ok configure
  [ ! -e calls ] || fail "clang was asked again: $(cat calls)"
}

test_compress() { # full:
  use_clang 12.9
  selecting before-cuda <<< 'add_library(k STATIC k.cu)'
  ok configure '-DGENCODE_FOR=a100 h100'
  ok build
  local plain
  plain=$(wc -c < b/libk.a)
  ok configure -DGENCODE_COMPRESS=ON
  ok build
  holds b/libk.a '80-real 90a-real'
  [ "$(wc -c < b/libk.a)" -lt "$plain" ] || fail "COMPRESS saved nothing of $plain bytes"
}

test_docs() { # full:
  use_clang 12.9
  run_page page docs/toolchains.md 'With clang'
  holds page/build/clang/basic '90a-real 101a-real'
}
