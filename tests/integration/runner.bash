# shellcheck shell=bash
# Runs one integration test in an empty folder: runner.bash <suite> <case> <argument>.
# The argument's parts, separated by +, become the function's arguments.
set -eEuo pipefail
here=$(dirname "${BASH_SOURCE[0]}")
# Installed, then moved: a path with a space that the install never knew.
PREFIX="$SCRATCH/moved prefix"

if [ "$1" = setup ]; then
  rm -rf "$SCRATCH"
  mkdir -p "$SCRATCH"/{driver,cpu-seconds}
  cmake --build "$BUILD" --parallel "$(getconf _NPROCESSORS_ONLN)" --target all cpp_tests
  cmake --install "$BUILD" --prefix "$SCRATCH/prefix"
  mv "$SCRATCH/prefix" "$PREFIX"
  cp "$here/short_prelude.h" "$SCRATCH"
  c++ -std=c++17 -shared -fPIC "$SOURCE/tests/driver/driver.cpp" -o "$SCRATCH/driver/libcuda.so.1"
  exit
fi

unset GENCODE_FOR GENCODE_CATALOG CUDAARCHS TORCH_CUDA_ARCH_LIST CUDAFLAGS NVCC_PREPEND_FLAGS
unset VIRTUAL_ENV CONDA_PREFIX CUDA_HOME NVCC_APPEND_FLAGS CUDA_VISIBLE_DEVICES CUDA_PATH CUDAToolkit_ROOT CMAKE_GENERATOR MAKEFLAGS
# The stand-in driver, with no GPU until a test names some, also hides any real one.
export LD_LIBRARY_PATH=$SCRATCH/driver
export NVCC_PREPEND_FLAGS="-std=c++14 -Xcompiler=-include,$SCRATCH/short_prelude.h"
export XDG_CACHE_HOME=$SCRATCH/cache
export CMAKE_PREFIX_PATH=$PREFIX PATH="$PREFIX/bin:$PATH"

# shellcheck source=tests/integration/helpers.bash
source "$here/helpers.bash"
# shellcheck source=/dev/null
source "$here/$1.sh"
mkdir -p "$SCRATCH/$1.$2.$3"
cd "$SCRATCH/$1.$2.$3"
trap 'echo "failed at ${BASH_SOURCE[0]}:$LINENO: $BASH_COMMAND" >&2' ERR
IFS=+ read -ra arguments <<< "$3"
"test_$2" "${arguments[@]}"
cd "$SCRATCH"
rm -rf "$1.$2.$3"
times > "cpu-seconds/$1.$2.$3"
