# shellcheck shell=bash
# What the integration tests share.

fail() {
  local frame=0
  echo "FAILED: $*" >&2
  while caller $frame >&2; do frame=$((frame + 1)); done
  exit 1
}

skip() {
  if [ "${CI:-}" = true ]; then fail "$1 is missing, and CI may skip nothing"; fi
  echo "  $1" | tee -a "$SCRATCH/skipped"
  exit 77
}

need() {
  local program
  for program; do command -v "$program" > /dev/null || skip "$program"; done
}

# use_cuda [<version>]: sets CUDACXX, CUDA (its folder) and THOR (its number for that chip). Without a
# version, any toolkit from 12.9 on will do.
use_cuda() {
  local candidate pattern=${1:-'(12\.9|13\.)'}
  for candidate in "$TOOLS/cuda-${1:-13.0}/bin/nvcc" "$(command -v nvcc || true)"; do
    if [ -x "$candidate" ] && [[ $("$candidate" --version) =~ release\ $pattern ]]; then
      export CUDACXX=$candidate
      CUDA=${candidate%/bin/nvcc}
      THOR=110
      if [[ $("$candidate" --version) == *"release 12"* ]]; then THOR=101; fi
      export CUDA THOR
      return
    fi
  done
  skip "CUDA ${1:-12.9 or later}"
}

# use_cmake <version>|system
use_cmake() {
  if [ -x "$TOOLS/cmake-$1/bin/cmake" ]; then
    # Only CMake's own programs: its folder holds others too.
    mkdir -p "cmake-$1"
    ln -sf "$TOOLS/cmake-$1"/bin/{cmake,cpack,ctest} "cmake-$1"
    PATH="$PWD/cmake-$1:$PATH"
  elif [ "$1" != system ] && [[ $(cmake --version) != *"version $1."* ]]; then
    skip "CMake $1"
  fi
}

# See short_prelude.h. The headers of C++17 would take nvcc twice as long; a later -std wins.
use_whole_headers() { export NVCC_PREPEND_FLAGS=-std=c++14; }

use_cuobjdump() {
  CUOBJDUMP=$CUDA/bin/cuobjdump
  [ -x "$CUOBJDUMP" ] || CUOBJDUMP=$(command -v cuobjdump) || skip cuobjdump
}

# exits <status> <command>...: runs it, with stdout in `out` and both streams in `log`.
exits() {
  local expected=$1 status=0
  shift
  "$@" > out 2> err || status=$?
  cat out err > log
  if [ "$expected" = nonzero ] && [ $status != 0 ]; then return; fi
  if [ $status != "$expected" ]; then
    cat log >&2
    fail "exit status $status, not $expected: $*"
  fi
}
ok() { exits 0 "$@"; }
refused() { exits nonzero "$@"; }

same() { [ "$1" = "$2" ] || fail "got \"$1\", expected \"$2\""; }
prints() { same "$(cat out)" "$1"; }

# Long lines are wrapped, at a space or within a long path.
is_said() { grep -qF -- "$1" log || tr -d ' \n' < log | grep -qF -- "${1// /}"; }

# says <text>... and never_says <text>...: about the last command.
says() {
  local text
  for text; do is_said "$text" || fail "\"$text\" is not in: $(cat log)"; done
}
never_says() {
  local text
  for text; do ! is_said "$text" || fail "\"$text\" is in: $(cat log)"; done
}

# Of the last command's lines, only commands to paste are longer than 100 columns.
fits_the_screen() { ! grep -vE '^ {4}( {5})?[^ ]' log | grep '.\{101\}' || fail 'a line is too long'; }

# json <file> <key>...: a value, as CMake's own parser reads it.
json() {
  local file=$1
  shift
  # shellcheck disable=SC2016
  echo 'file(READ "${file}" text)
    string(JSON value GET "${text}" ${keys})
    file(WRITE json.out "${value}")' > json.cmake
  cmake "-Dfile=$file" "-Dkeys=$(IFS=';' && echo "$*")" -P json.cmake
  cat json.out
}

# holds <file> <images>: by cuobjdump, without Gencode's help. Only images with kernels count.
holds() {
  use_cuobjdump
  local found
  found=$("$CUOBJDUMP" -symbols -ptx "$1" | awk '
    /^Fatbin/ { kind = $2 == "elf" ? "real" : "virtual" }
    /^arch = / { arch = substr($3, 4) }
    /STO_ENTRY|\.entry/ { print arch "-" kind }' | sort -u | xargs)
  same "$found" "$(tr ' ;' '\n' <<< "$2" | sort -u | xargs)"
}

# kernel <file> <name> [<PTX instruction>]: a kernel, and launch_<name>() for it.
kernel() {
  mkdir -p "$(dirname "$1")"
  echo "__global__ void $2() { asm volatile(\"${3:+$3;}\"); } void launch_$2() { $2<<<1, 1>>>(); }" > "$1"
}
hopper_kernel() { kernel "$1" hopper wgmma.fence.sync.aligned; }

# compile <output> <source> <request> [<option>...]
compile() {
  local flags
  read -ra flags <<< "$(gencode flags "$3" 2> /dev/null)"
  "$CUDACXX" "${flags[@]}" "$2" -o "$1" "${4:--c}" "${@:5}"
}

# verdict [<field>] [<index of the GPU>]: from the JSON of the last check.
verdict() { json out files 0 gpus "${2:-0}" "${1:-verdict}"; }

# project [<folder>] < <text>: a CMakeLists.txt, with k.cu beside it.
project() {
  kernel "${1:-.}/k.cu" plain
  {
    echo "cmake_minimum_required(VERSION ${POLICIES:-3.22})"
    cat
  } > "${1:-.}/CMakeLists.txt"
}

# selecting before-project|before-cuda|after-cuda [<arguments>] < <text>: a project that selects.
selecting() {
  local select="find_package(Gencode REQUIRED)
    gencode_select(${2:-})"
  {
    case $1 in
      before-project) printf '%s\n' "$select" 'project(p CUDA)' ;;
      before-cuda) printf '%s\n' 'project(p CXX)' "$select" 'enable_language(CUDA)' ;;
      after-cuda) printf '%s\n' 'project(p CUDA)' "$select" ;;
    esac
    # shellcheck disable=SC2016
    echo 'message(STATUS "archs=<${CMAKE_CUDA_ARCHITECTURES}>")'
    cat
  } | project .
}

configure() { cmake -S . -B b "$@"; }
inject() { configure "-DCMAKE_PROJECT_INCLUDE_BEFORE=$(gencode --print-inject)" "$@"; }
build() { cmake --build b "$@"; }
selects() { says "archs=<$1>"; }

# copy_of_checkout <folder>
copy_of_checkout() {
  mkdir -p "$1"
  tar -C "$SOURCE" --exclude=./.git --exclude=build --exclude=./dist -cf - . | tar -C "$1" -xf -
}

# blocks <kind> <file> [<heading>...]: the code blocks of that kind; with headings, those of these
# sections, in that order.
blocks() {
  local heading headings=("${@:3}")
  for heading in "${headings[@]:-}"; do
    awk -v fence="\`\`\`$1" -v heading="$heading" '
      /^## / { section = substr($0, 4) }
      /^```/ { inside = $0 == fence; next }
      inside && (heading == "" || heading == section)' "$2"
  done
}

# run_page <folder> <page> [<heading>...]: runs the `sh` blocks of a page, in a copy of the checkout.
# They must print the lines of its `output` blocks.
run_page() {
  copy_of_checkout "$1"
  # The other pages assume the README's install.
  if [ "$2" != README.md ]; then
    mkdir "$1/home"
    ln -s "$PREFIX" "$1/home/.local"
  fi
  # tests/run is what is running now.
  blocks sh "$1/$2" "${@:3}" | sed '/^tests\/run/d' > "$1/page.sh"
  (cd "$1" && HOME=$PWD/home GENCODE_TOOLS=$TOOLS ok bash -e page.sh)
  local line
  while IFS= read -r line; do
    grep -qxF -- "$line" "$1/log" || fail "$2 shows \"$line\", which is not in: $(cat "$1/log")"
  done < <(blocks output "$1/$2" "${@:3}")
}

# sass <arch>...: nvcc's flags for just that machine code.
sass() {
  local arch
  for arch; do printf -- '-gencode=arch=compute_%s,code=sm_%s ' "$arch" "$arch"; done
}

# library <file> <request> [<option>...]: a shared library with one kernel.
library() {
  mkdir -p "$(dirname "$1")"
  kernel library.cu in_library
  compile "$1" library.cu "$2" -shared -Xcompiler -fPIC -cudart none "${@:3}"
}

# makefile <flags>: builds k.o by nvcc's absolute path.
makefile() {
  kernel k.cu plain
  printf 'k.o: k.cu\n\t%s %s -c k.cu -o k.o\n' "${LAUNCHER:-} $CUDACXX" "$1" > Makefile
}

mingw() { x86_64-w64-mingw32-g++-posix -std=c++17 -Wall -Wextra -Werror -static "$@"; }

# windows_library <file> <request>: a DLL with one kernel. Its object is k.obj.
windows_library() {
  mkdir -p "$(dirname "$1")"
  kernel k.cu plain
  compile k.fatbin k.cu "$2" -fatbin
  printf '%s\n' '.section .nv_fatb,"dr"' '.balign 8' 'B: .incbin "k.fatbin"' '.section .nvFatBi,"dr"' \
    '.long 0x466243b1,1' '.quad B,0' > k.s
  mingw -c k.s -o k.obj
  mingw -shared k.obj -o "$1" "${@:3}"
}

use_wine() {
  need wine x86_64-w64-mingw32-g++-posix
  export WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  # Debian's wine has no preloader, and with random addresses it now and then fails to start.
  if setarch -R true 2> /dev/null; then
    mkdir fixed-addresses
    printf '#!/bin/sh\nexec setarch -R %s "$@"\n' "$(command -v wine)" > fixed-addresses/wine
    chmod +x fixed-addresses/wine
    PATH=$PWD/fixed-addresses:$PATH
  fi
  trap 'wineserver -k || true' EXIT
  wineboot -i > /dev/null 2>&1
}

stop_wine() {
  wineserver -k || true
  wineserver -w
  trap - EXIT
}

# unbuilt_install <prefix>: the script in the place of the program.
unbuilt_install() {
  cp -R "$PREFIX" "$1"
  cp "$SOURCE/bin/gencode" "$1/bin"
  rm -r "$1/share/gencode/programs"
}

# Builds of Gencode take the objects of the tests' own build, where the source is the same.
reuse_objects() { export CMAKE_CXX_COMPILER_LAUNCHER="$SOURCE/tests/cached-compile.sh;$BUILD/objects"; }
