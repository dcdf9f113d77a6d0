# shellcheck shell=bash disable=SC2016
# gencode run.

# makefile <flags>: builds k.o by nvcc's absolute path.
makefile() {
  kernel k.cu plain
  printf 'k.o: k.cu\n\t%s %s -c k.cu -o k.o\n' "${LAUNCHER:-} $CUDACXX" "$1" > Makefile
}

test_variables() {
  use_cuda 13.0
  ok gencode run --for 'thor a100+PTX' -- sh -c 'echo "$CUDAARCHS|$TORCH_CUDA_ARCH_LIST|$CUDA_COMPUTE_CAP|$GENCODE_FOR"'
  prints '80-real;80-virtual;110a-real|8.0+PTX;11.0a|80|thor a100+PTX'
  says 'no compile by nvcc was seen'
  GENCODE_FOR=l4 ok gencode run -- sh -c 'echo "$NVCC_GENCODE"'
  prints -gencode=arch=compute_89,code=sm_89
  FAKE_GPUS='9.0 H' ok gencode run -- printenv CUDAARCHS
  prints 90a-real
  exits 1 gencode run -- true
  says 'sees no GPU'
  eval "$(gencode flags 'thor a100+PTX' --format env)"
  same "$TORCH_CUDA_ARCH_LIST" '8.0+PTX;11.0a'
}

test_arguments_statuses_and_signals() {
  use_cuda
  mkdir scratch
  export TMPDIR=$PWD/scratch GENCODE_FOR=h100
  echo in | ok gencode run -- sh -c 'cat; printf "<%s>" "$@"' sh 'a b;c' '' --help '[' - '"'
  prints $'in\n<a b;c><><--help><[><-><">'
  exits 7 gencode run -- sh -c 'exit 7'
  exits 127 gencode run -- no-such-program
  exits 143 gencode run -- sh -c 'kill -TERM $$'
  exits 2 gencode run make
  gencode run -- sh -c 'trap "exit 9" TERM; touch started; while :; do sleep 0.1; done' &
  until [ -e started ]; do sleep 0.1; done
  kill -TERM $!
  exits 9 wait $!
  same "$(ls scratch)" ''
  exits 1 gencode run --force -- docker build .
  says 'cannot work here'
}

test_watching() {
  need make
  use_cuda
  makefile '-gencode arch=compute_80,code=sm_80'
  exits 1 gencode run --for 'a100 h100' -- make
  says 'no code for h100 (9.0) in k.cu' --force
  kernel wide.cu wide
  # A failed try is no compile.
  local script='"$CUDACXX" -arch=sm_35 -c wide.cu; "$CUDACXX" $NVCC_GENCODE -c wide.cu'
  ok gencode run --for 'a100 h100' -- sh -c "$script"
  says 'nvcc compiled 1 source' 'SASS  90a-real'
  exits 1 gencode run --for 'a100 h100' -- sh -c "$script; make -B"
  says partial
  ok gencode run --for 'a100 h100' --allow-partial -- sh -c "$script; make -B"
}

# What the run says of a program is what the program holds.
test_report_agrees_with_check() {
  use_cuda 13.0
  kernel k.cu plain
  echo 'int main() {}' > main.cpp
  local row compile link verdict status
  for row in '-arch=all-major||SASS' '-arch=all||SASS' '-arch=sm_80||PTX' \
    '-dc -arch=sm_90|-arch=sm_90|SASS' '-dc -arch=sm_90||PTX' \
    '-dc -arch=sm_80|-gencode=arch=compute_80,code=sm_80|PTX' \
    '-dc -gencode=arch=compute_90,code=sm_90 -gencode=arch=compute_75,code=sm_75||none'; do
    IFS='|' read -r compile link verdict <<< "$row"
    status=0
    if [ "$verdict" = none ]; then status=1; fi
    exits $status gencode run --for h100 -- sh -c "\$CUDACXX $compile -c k.cu && \$CUDACXX $link k.o main.cpp"
    says "h100  9.0  $verdict"
    exits $status gencode check a.out --for h100
    says "h100  9.0  $verdict"
  done
  exits 1 gencode run --for h100 -- "$CUDACXX" -x cu -gencode=arch=compute_80,code=sm_80 -c - -o in.o < k.cu
  says 'nvcc compiled 1 source'
}

test_force() { # 12.9 13.2
  need make
  use_cuda "$1"
  echo '-DKEPT="a b" --generate-code arch=compute_30,code=\"sm_30,compute_30\"' > options
  makefile '-arch=sm_35 -DCUDA_ARCH=350 -DSIZE=35 --options-file options -Xptxas -v,-arch=sm_35'
  printf '#ifndef KEPT\n#error\n#endif\n' >> k.cu
  exits 2 gencode run --for thor -- make
  says 'Add --force'
  NVCC_APPEND_FLAGS='-gencode arch=compute_37,code=sm_37' ok gencode run --for 'thor a100+PTX' --force -- make
  says 'ptxas info' 'warning: -DCUDA_ARCH=350 may still'
  holds k.o "80-real 80-virtual ${THOR}a-real"
}

test_force_each_kind_of_call() {
  use_cuda 13.2
  kernel k.cu plain
  hopper_kernel h.cu
  echo 'void launch_plain(); int main() { launch_plain(); }' > main.cpp
  cat > build.sh << 'EOF'
set -e
old="$CUDACXX -arch=sm_60"
$old -E k.cu > /dev/null
$old -M k.cu > /dev/null
$old -ptx k.cu
$old -cubin k.cu -o first.cubin
"$CUDACXX" -arch=sm_90 -cubin k.cu -o second.cubin
$old -dc k.cu -o rdc.o
$old -dlink rdc.o -o link.o
$old rdc.o main.cpp -o linked
$old -dc -dlto k.cu -o lto.o
$old -dlto lto.o main.cpp -o optimised
$old -rdc=true -dlto k.cu main.cpp -o at_once
cp k.cu k.cpp
$old -x cu -c k.cpp -o renamed.o
EOF
  ok gencode run --for 'a100 h100' --force -- sh build.sh
  says 'nvcc compiled 2 sources'
  grep -q '^.target sm_80$' k.ptx
  ok gencode check first.cubin --for a100
  ok gencode check second.cubin --for h100
  ok gencode check linked optimised at_once renamed.o --for 'a100 h100' --exact
  exits 1 gencode run --for 'a100 h100' --force -- "$CUDACXX" -gencode arch=compute_90a,code=sm_90a -c h.cu
  says 'left alone, as built only for archs with a suffix: h.cu'
  holds h.o 90a-real
}

test_compiler_cache() { # launcher masquerade wrapper
  need make ccache
  use_cuda
  export CCACHE_DIR=$PWD/cache
  mkdir links
  case $1 in
    launcher) LAUNCHER=ccache makefile -arch=sm_80 ;;
    masquerade)
      ln -s "$(command -v ccache)" links/nvcc
      PATH=$PWD/links:$CUDA/bin:$PATH
      CUDACXX=nvcc makefile -arch=sm_80
      ;;
    wrapper)
      printf '#!/bin/sh\nexec "%s" "$@"\n' "$CUDACXX" > links/nvcc_wrapper
      chmod +x links/nvcc_wrapper
      CUDACXX=links/nvcc_wrapper LAUNCHER=ccache makefile -arch=sm_80
      ;;
  esac
  for _ in 1 2; do
    ok gencode run --for h100 --force -- make -B
    if [ "$1" != wrapper ]; then says 'SASS  90a-real'; fi
    holds k.o 90a-real
    ok make -B
    holds k.o '80-real 80-virtual'
  done
  ok ccache --print-stats
  grep -qE 'cache_hit\s[1-9]' out
  ok gencode run --for thor --force -- make -B
  holds k.o "${THOR}a-real"
}

# sccache keeps the preloaded library from its server, and so from nvcc.
test_sccache() {
  need make
  use_cuda
  [ -x "$TOOLS/sccache/bin/sccache" ] || skip sccache
  mkdir links
  ln -s "$TOOLS/sccache/bin/sccache" links
  PATH=$PWD/links:$PATH
  export SCCACHE_DIR=$PWD/cache SCCACHE_IDLE_TIMEOUT=60 SCCACHE_SERVER_UDS='\x00gencode-test-'$$
  trap '"$TOOLS/sccache/bin/sccache" --stop-server > /dev/null' EXIT
  LAUNCHER=sccache makefile '-gencode=arch=compute_80,code=sm_80'
  for _ in 1 2; do
    ok gencode run --for h100 --force -- make -B
    says 'SASS  90a-real'
    holds k.o 90a-real
    ok make -B
    holds k.o 80-real
  done
  exits 1 gencode run --for h100 -- make -B
  says k.cu
  ok sccache --show-stats
  grep -qE '^Cache hits +[1-9]' out
}

test_force_with_links() {
  use_cuda 13.2
  kernel k.cu plain
  hopper_kernel h.cu
  echo 'void launch_plain(); int main() { launch_plain(); }' > main.cpp
  ok gencode run --for h100 --force -- "$CUDACXX" -arch=sm_60 -rdc=true -dlto k.cu main.cpp -o optimised
  holds optimised 90a-real
  ok gencode run --for 8.0 --force --allow-partial -- sh -ec 'hopper=-gencode=arch=compute_90a,code=sm_90a
    "$CUDACXX" -arch=sm_60 -dc k.cu
    "$CUDACXX" $hopper -dc h.cu
    "$CUDACXX" -gencode=arch=compute_60,code=sm_60 $hopper k.o h.o main.cpp -o mixed'
  holds mixed '80-real 90a-real'
}

test_options_and_odd_paths() {
  use_cuda 13.0
  project <<< 'project(p CUDA)
    add_library(k STATIC k.cu)'
  printf 'tag,compute_capability\nours,12.0\n' > gpus.csv
  mkdir 'a b'
  TMPDIR="$PWD/a b" XDG_CACHE_HOME="$PWD/a b" ok gencode run --for ours --catalog gpus.csv --suffix f -- \
    sh -c 'mkdir b && cd b && cmake .. && cmake --build .'
  says 'ours  12.0  SASS  120f-real'
  holds b/libk.a 120f-real
}

test_cmake_is_injected() {
  use_cuda
  project <<< 'project(p CUDA)
    set(CMAKE_CUDA_ARCHITECTURES 75-real)
    add_library(k STATIC k.cu)'
  exits 1 gencode run --for h100 -- "$(command -v cmake)" -S . -B direct
  says 'target k loses h100'
  ok gencode run --for h100 --force -- sh -c 'cmake -S . -B b && cmake --build b'
  says 'nvcc compiled 1 source'
  holds b/libk.a 90a-real
  touch k.cu
  ok build
  holds b/libk.a 90a-real
}

test_other_programs_are_left_alone() {
  use_cuda
  echo 'int main() {}' > main.cpp
  c++ -fsanitize=address main.cpp -o sanitized
  ASAN_OPTIONS=detect_leaks=0 ok gencode run --for h100 --force -- ./sanitized
  ok gencode run --for h100 -- cat /proc/self/maps
  says preload-
  never_says libstdc++
}
