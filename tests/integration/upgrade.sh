# shellcheck shell=bash disable=SC2016
# What users stored with each release of format 1 opens in this one.

# install_into <prefix> <source>
install_into() {
  rm -rf package
  ok cmake -S "$2" -B package -DBUILD_TESTING=OFF
  ok cmake --install package --prefix "$1"
}

test_format_1() { # e49c305+Ninja full: e49c305+Unix+Makefiles 781492a+Ninja d24a39f+Ninja d24a39f+Unix+Makefiles c5a60b1+Ninja
  need git ninja
  use_cuda
  git -C "$SOURCE" cat-file -e "$1" 2> /dev/null || skip "the history of the repository"
  mkdir first
  git -C "$SOURCE" archive "$1" | tar -xf - -C first
  install_into "$PWD/prefix" first
  export CMAKE_PREFIX_PATH=$PWD/prefix PATH=$PWD/prefix/bin:$PATH CMAKE_GENERATOR="${*:2}"
  hopper_kernel h.cu
  selecting before-cuda 'DEFAULT t4' << 'EOF'
add_library(k STATIC k.cu)
gencode_sources(k NAME h SOURCES h.cu REQUIRES wgmma)
gencode_verify(k)
EOF
  GENCODE_FOR='a100 h100' ok configure
  ok build
  (mkdir late && cd late && selecting after-cuda 'DEFAULT l4' < /dev/null && ok configure)
  cp -R "$SOURCE/examples/inject" .
  (cd inject && gencode presets thor > CMakeUserPresets.json && ok cmake --preset thor && ok cmake --build --preset thor)
  cp b/gencode.json before.json
  gencode check b/libk.a --json > report.json

  # As a package manager upgrades: the old files go, and the new ones are newer.
  rm -r prefix
  cp -R "$PREFIX" prefix
  find prefix -type f -exec touch {} +
  touch k.cu
  ok build
  says remembered
  holds b/libk.a '80-real 90a-real'
  same "$(json b/gencode.json kernels)" "$(json before.json kernels)"
  ok gencode check b/libk.a --plan before.json --against report.json
  says 'holds too little'
  compile narrow.o k.cu h100
  exits 1 gencode check narrow.o --against report.json
  says 'LOST: 8.0'
  grep -rq scripts/verify.cmake b --include=build.ninja --include=build.make
  (cd late && ok configure && selects 89-real)
  cd inject || return
  ok cmake --build --preset thor
  says 'Checking the GPU code'
  rm -r build
  ok cmake --preset thor
  ok cmake --build --preset thor
  holds build/thor/gpu/libfill.a "${THOR}a-real"
  cd ..
}
