# shellcheck shell=bash disable=SC2016,SC2046
# gencode run --force.

test_old_makefile() { # 12.9 full: 13.2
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

test_each_kind_of_call() {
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
  says 'h.o lacks a100'
  holds h.o 90a-real
}

test_with_links() {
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

test_compiler_cache() { # launcher full: masquerade wrapper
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

# A forced call does what the same call does with the request's archs typed in, by nvcc's own account.
test_nothing_but_archs_changes() { # 13.2 full: 12.6
  use_cuda "$1"
  kernel k.cu plain
  echo "-DIN_FILE='a' -DSPACED=\"a  b\"" > plain.rsp
  echo "-DIN_FILE='a' -arch=sm_75 -DSPACED=\"a  b\"" > archs.rsp
  local others=(-O2 '-Xlinker --whole-archive' -Xlinker=--no-whole-archive '-Xcompiler -march=native' '-DA=-arch'
    "'-DM=a b'" "-DQ=\\'a\\'" '-I -code' '-Xptxas -v' '--options-file plain.rsp' -lineinfo '-L code' -lm
    '-Xnvlink -w' '-Xcompiler=-DB,-DC' '--pre-include k.cu' '-U arch' '-Xfatbin -compress-all')
  local archs=(-arch=sm_80 '-arch sm_35' '--gpu-architecture compute_80 --gpu-code sm_86' -arch=all-major
    '-gencode arch=compute_75,code=sm_75' '--generate-code=arch=compute_80,code=[sm_80,compute_80]'
    '-gencode arch=compute_80,code=\"sm_80,compute_80\"')
  local phases=(-c -dc -shared -fatbin -rdc=true) appended=('' '-DE="a b"' "-DE='e' -g")
  local round count plain forced word tail
  RANDOM=1
  for round in {1..40}; do
    plain="--dryrun k.cu ${phases[RANDOM % ${#phases[@]}]}" forced=$plain
    for ((count = RANDOM % 8; count > 0; count--)); do
      word=${others[RANDOM % ${#others[@]}]}
      plain+=" $word" forced+=" $word"
      if ((RANDOM % 3 == 0)); then forced+=" ${archs[RANDOM % ${#archs[@]}]}"; fi
    done
    if ((RANDOM % 2)); then forced=${forced//plain.rsp/archs.rsp}; fi
    tail=${appended[RANDOM % ${#appended[@]}]}
    printf 'NVCC_PREPEND_FLAGS= NVCC_APPEND_FLAGS=%q "$CUDACXX" %s %s 2> plain.%s\n' "$tail" "$plain" "$(sass 80 90a)" "$round" >> plain.sh
    printf 'NVCC_PREPEND_FLAGS=-arch=sm_60 NVCC_APPEND_FLAGS=%q "$CUDACXX" %s 2> forced.%s\n' "$tail" "$forced" "$round" >> forced.sh
  done
  ok bash -ef plain.sh
  ok gencode run --for 'a100 h100' --force -- bash -ef forced.sh
  steps() { grep -vE '^#\$ [A-Za-z_]+=|^nvcc warning' "$1" | sed -E 's/tmpxft_[0-9a-f_]+(-[0-9]+)?//g'; }
  for round in {1..40}; do
    grep -q compute_90a "plain.$round"
    diff <(steps "plain.$round") <(steps "forced.$round") || fail "$(sed -n "${round}p" forced.sh)"
  done
}

test_the_table_has_each_option_of_nvcc() { # 12.6 12.8 12.9 13.0 13.2
  use_cuda "$1"
  "$CUDACXX" --help | awk '/^--[a-z]/ {
    short = $NF; gsub(/^\(-|\)$/, "", short); if ($NF !~ /^\(/) short = "-"
    # The help leaves out the values of two.
    takes = NF > 2 || $1 ~ /^--(dependency-output|qpp-config)$/ ? "value" : "nothing"
    print substr($1, 3) "\t" short "\t" takes }' > said
  [ "$(wc -l < said)" -gt 100 ]
  cut -f1-3 "$SOURCE/data/nvcc_options.tsv" | sed 's/glued$/value/' > table
  same "$(grep -vxFf table said || true)" ''
}

test_lto_code_stays_lto_code() {
  use_cuda 13.0
  kernel k.cu plain
  "$CUDACXX" -ltoir -dlto -dc -arch=sm_80 k.cu -o plain
  ok gencode run --for h100 --force -- "$CUDACXX" -ltoir -dlto -dc -arch=sm_80 k.cu -o forced
  cmp -n 4 plain forced
}

test_archs_with_a_suffix() {
  use_cuda 13.0
  kernel k.cu plain
  exits 1 gencode run --for 'h100 rtx-5090' --force -- "$CUDACXX" $(sass 120a) -c k.cu
  says --force-all
  ok gencode run --for 'h100 rtx-5090' --force-all -- "$CUDACXX" $(sass 120a) -c k.cu
  holds k.o '90a-real 120a-real'
  # Not all of its archs have one; and this nvcc refuses sm_101a.
  local archs
  for archs in '80 120a' 101a; do
    # shellcheck disable=SC2086
    ok gencode run --for h100 --force -- "$CUDACXX" $(sass $archs) -c k.cu
    holds k.o 90a-real
  done
}

test_injected_targets() {
  use_cuda 13.0
  kernel one.cu one
  project <<< 'project(p CUDA)
    add_library(k STATIC k.cu)
    set_target_properties(k PROPERTIES CUDA_ARCHITECTURES 120a-real)
    add_library(one OBJECT one.cu)
    set_target_properties(one PROPERTIES CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES 75-virtual)'
  ok inject '-DGENCODE_FOR=a100 h100' -DGENCODE_FORCE=ALL
  ok build
  holds b/libk.a '80-real 90a-real'
  grep -q '^.target sm_80$' b/CMakeFiles/one.dir/one.ptx
}
