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
  fetch python python=3.9 pip scikit-build-core python-build auditwheel patchelf pytest
}
