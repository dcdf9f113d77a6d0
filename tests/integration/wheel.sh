# shellcheck shell=bash disable=SC2016
# The Python package, as pip installs it.

# A fresh venv, not activated, and no other Gencode. It sees the tools' pip, pytest and build backend.
fresh_venv() {
  [ -x "$TOOLS/python/bin/python" ] || skip "Python 3.9 with scikit-build-core"
  unset CMAKE_PREFIX_PATH
  PATH=${PATH/"$PREFIX/bin:"/}
  VENV="$PWD/my venv"
  "$TOOLS/python/bin/python" -m venv --system-site-packages --without-pip "$VENV"
  export XDG_CACHE_HOME=$PWD/cache
}
pip() { "$VENV/bin/python" -m pip --no-cache-dir "$1" --no-index --no-deps --no-build-isolation "${@:2}"; }
nothing_was_compiled() { [ -z "$(find . -path './cache/*' -type f -size +1k)" ] || fail "$(find cache)"; }

# With a wheel installed: the one that pip builds, or in release.sh the released one.
the_wheel_works() {
  local site=$VENV/lib/python3.9/site-packages
  gencode() { "$VENV/bin/gencode" "$@"; }
  ok gencode flags thor --format cmake
  prints 110a-real

  kernel k.cu plain
  compile k.so k.cu h100 -shared -Xcompiler -fPIC --compress-mode=size
  zip -q k.whl k.so
  ok gencode check k.whl --for h100
  exits 1 gencode check k.whl --for thor

  printf 'k.o: k.cu\n\t$(CUDACXX) -gencode arch=compute_90a,code=sm_90a -c k.cu\n' > Makefile
  exits 1 gencode run --for thor -- make
  ok gencode run --for thor --force-all -- make -B
  holds k.o 110a-real
  exits 7 gencode run --for thor -- sh -c 'exit 7'
  ok gencode run --for thor -- grep SigIgn /proc/self/status
  prints "$(grep SigIgn /proc/self/status)"

  mkdir "$site/mine" other
  cp k.so "$site/mine"
  exits 1 gencode doctor --for thor
  says k.so
  exits 1 "$VENV/bin/python" -m gencode doctor --for thor
  VIRTUAL_ENV=$PWD/other ok gencode doctor --for thor

  selecting before-cuda 'DEFAULT thor' <<< 'add_library(k SHARED k.cu)
    gencode_verify(k)
    install(TARGETS k DESTINATION user)'
  ok configure "-DGencode_DIR=$(gencode --print-cmake-dir)"
  selects 110a-real
  printf '%s\n' '[build-system]' 'requires = ["scikit-build-core", "gencode-cuda"]' \
    'build-backend = "scikit_build_core.build"' '[project]' 'name = "user"' 'version = "1"' > pyproject.toml
  GENCODE_FOR=l4 ok pip wheel . -w made
  ok gencode check made/*.whl --for l4 --exact

  ok "$VENV/bin/python" -m pytest -q -p no:cacheprovider "$SOURCE/tests/python"
  nothing_was_compiled

  # A stand-in for the cmake wheel. The user's command still finds the CMake on PATH.
  mkdir "$site/cmake" wheel-bin
  echo "CMAKE_BIN_DIR = '$PWD/wheel-bin'" > "$site/cmake/__init__.py"
  printf '#!/bin/sh\ntouch "%s/used"\nexec "%s" "$@"\n' "$PWD" "$(command -v cmake)" > wheel-bin/cmake
  chmod +x wheel-bin/cmake
  ok gencode run --for thor -- sh -c 'echo "$PATH"'
  never_says wheel-bin
  rm used
}

test_from_git() {
  need git make zip
  use_cuda 13.0
  fresh_venv
  copy_of_checkout upstream
  git -C upstream init -q
  git -C upstream add .
  git -C upstream -c user.name=test -c user.email=test@localhost commit -qm copy
  reuse_objects
  ok pip install "git+file://$PWD/upstream"
  unset CMAKE_CXX_COMPILER_LAUNCHER
  rm -rf upstream
  the_wheel_works
}
