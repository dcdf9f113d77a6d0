# shellcheck shell=bash disable=SC2016
# Cross builds, with a stand-in for the AArch64 CUDA runtime.

# cross_toolkit <version> <folder>...: a copy of the toolkit that has these folders under targets/.
cross_toolkit() {
  need aarch64-linux-gnu-g++ aarch64-linux-gnu-ar readelf
  use_cuda "$1"
  shift
  [ -d "$CUDA/conda-meta" ] || skip "conda-forge's layout of the toolkit"
  mkdir -p kit/targets kit/bin
  cp "$CUDA"/bin/nvcc{,.profile} kit/bin
  ln -s "$CUDA"/bin/{ptxas,nvlink,fatbinary,cudafe++,cuobjdump,crt} kit/bin
  ln -s "$CUDA/nvvm" kit
  ln -s "$CUDA/targets/x86_64-linux" kit/targets
  aarch64-linux-gnu-g++ -fPIC -c "$SOURCE/tests/driver/cudart.cpp"
  local folder
  for folder; do
    mkdir -p "kit/targets/$folder/lib"
    ln -s "$CUDA"/targets/x86_64-linux/{include,nvvm} "kit/targets/$folder"
    aarch64-linux-gnu-ar rc "kit/targets/$folder/lib/libcudart_static.a" cudart.o
    aarch64-linux-gnu-ar rc "kit/targets/$folder/lib/libcudadevrt.a"
  done
  export CUDACXX=$PWD/kit/bin/nvcc
  cp "$SOURCE"/examples/cross/* .
}

cross() { configure --toolchain "$PREFIX/share/gencode/cmake/toolchains/aarch64-linux.cmake" "$@"; }

is_aarch64() {
  ok readelf -h "$1"
  says AArch64
  never_says X86-64
}

test_boards() { # 3.22+13.0+thor+110a+sbsa-linux full: 4.4+12.6+orin+87+aarch64-linux system+13.2+orin+87+sbsa-linux
  need qemu-aarch64
  use_cmake "$1"
  cross_toolkit "$2" sbsa-linux aarch64-linux
  ok cross "-DGENCODE_FOR=$3"
  ok build -v
  says "-target-dir $5" "targets/$5/lib" -Xcompiler=-mcpu=
  is_aarch64 b/libthreshold.a
  holds b/board "$4-real"
  ok qemu-aarch64 -L /usr/aarch64-linux-gnu b/board
  prints 'built for AArch64'
  ok cross
  ok build
  never_says Building
}

test_cpu_and_own_flags() {
  cross_toolkit 13.0 sbsa-linux aarch64-linux
  printf '#!/bin/sh\ncase "$*" in *v3ae*) exit 1 ;; esac\nexec aarch64-linux-gnu-g++ "$@"\n' > old-g++
  chmod +x old-g++
  ok cross -DGENCODE_FOR=thor "-DCMAKE_CXX_COMPILER=$PWD/old-g++" -DCMAKE_CUDA_FLAGS=-DMINE
  says 'refuses -mcpu=neoverse-v3ae' '-mcpu=neoverse-n1'
  ok build -v
  says -DMINE '-target-dir sbsa-linux' -mcpu=neoverse-n1
  ok cross '-DGENCODE_FOR=thor dgx-spark'
  says 'different CPUs'
  ok cross -DGENCODE_FOR=h100 -DGENCODE_BOARD=gh200 -DGENCODE_HOST_CPU=cortex-a72
  ok build -v
  says -mcpu=cortex-a72 sm_90a
  refused cross -DGENCODE_BOARD=drive-thor
  says 'another build folder'
}

test_what_is_missing() {
  cross_toolkit 13.0
  refused cross -DGENCODE_FOR=thor
  says cuda-cross-sbsa-13-0
  refused cross -DGENCODE_FOR=drive-thor
  says cuda-cross-aarch64-13-0
  refused cross -DGENCODE_FOR=h100
  says 'names none'
  refused cross '-DGENCODE_FOR=thor drive-thor'
  says 'different CUDA 13.0 libraries'
  refused cross -DGENCODE_FOR=thor -DCMAKE_CXX_COMPILER=absent-g++
  says 'apt install g++-aarch64-linux-gnu'
}

test_presets() {
  use_cmake 3.28
  cross_toolkit 13.0 sbsa-linux
  echo "{\"version\": 4, \"include\": [\"$PREFIX/share/gencode/presets/devices.json\"]}" > CMakePresets.json
  ok cmake --preset dgx-spark-cross
  ok cmake --build --preset dgx-spark-cross
  is_aarch64 build/dgx-spark-cross/board
  holds build/dgx-spark-cross/board 121a-real

  rm CMakePresets.json
  cp -R "$SOURCE"/examples/inject/* .
  sed -i 's/^add_subdirectory/include(CheckLanguage)\ncheck_language(CUDA)\n&/' CMakeLists.txt
  gencode presets thor --cross > CMakeUserPresets.json
  ok cmake --preset thor
  ok cmake --build --preset thor
  is_aarch64 build/thor/gpu/libfill.a
  holds build/thor/gpu/libfill.a 110a-real
}

test_own_toolchain_file() {
  cross_toolkit 13.0 sbsa-linux
  cat > mine.cmake << 'EOF'
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CUDA_HOST_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CUDA_ARCHITECTURES 87)
EOF
  selecting before-project <<< 'add_library(k STATIC k.cu)'
  ok configure --toolchain mine.cmake -DGENCODE_FOR=thor
  ok build
  is_aarch64 b/libk.a
  holds b/libk.a 110a-real
}

test_docs() { # full:
  cross_toolkit 13.0 sbsa-linux
  use_cmake 3.28
  run_page page docs/toolchains.md 'For an Arm board'
  is_aarch64 page/build/cross/board
}
