# shellcheck shell=bash
# Fetches tools from conda-forge into a cache. Sourced by the scripts that need them.

tools=${GENCODE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/gencode}
conda=$(command -v micromamba || command -v mamba || command -v conda || true)

# fetch <name> <package>...: makes $tools/<name> hold these packages. A failure is not fatal: what
# needs the tool will say that it is missing.
fetch() {
  local prefix=$tools/$1
  shift
  if [ "$(cat "$prefix/.packages" 2> /dev/null)" = "$*" ]; then return; fi
  echo "Fetching $* into $prefix"
  mkdir -p "$tools"
  rm -rf "$prefix"
  if "$conda" create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" > /dev/null; then
    echo "$*" > "$prefix/.packages"
  else
    rm -rf "$prefix"
  fi
}

# fetch_cuda <version>: nvcc, the runtime and cuobjdump.
fetch_cuda() {
  local packages=(cuda-nvcc-impl cuda-cudart-dev cuda-cuobjdump "cuda-version=$1")
  # The tests use 12.9 with clang, whose headers include cuRAND's, and its stub of the driver.
  if [ "$1" = 12.9 ]; then packages+=(libcurand-dev cuda-driver-dev); fi
  fetch "cuda-$1" "${packages[@]}"
}

# fetch_python: the oldest Python that the wheel serves, with what builds and tests the wheel.
fetch_python() {
  fetch python python=3.9 pip scikit-build-core python-build wheel pytest uv
}

# fetch_headers: the program's two libraries, where CMake will find them.
fetch_headers() {
  fetch headers nlohmann_json cli11
  export nlohmann_json_DIR=$tools/headers/share/cmake/nlohmann_json CLI11_DIR=$tools/headers/share/cmake/CLI11
}

# fetch_release_compiler x86_64|aarch64: a GCC that links against glibc 2.17.
fetch_release_compiler() {
  local platform=linux-${1/x86_/}
  fetch "gcc-$1" "gxx_impl_$platform=14" "sysroot_$platform=2.17"
}
