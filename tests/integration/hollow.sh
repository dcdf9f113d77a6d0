# shellcheck shell=bash disable=SC2016,SC2046
# Kernels that are there and do nothing, and what else a driver refuses.

cases=$SOURCE/tests/data/hollow

# "<name> <state>" for each kernel in the JSON of the last check.
states() { sed -n 's/^ *"\(name\|state\)": "\(.*\)",\?$/\2/p' out | paste -d' ' - - | sort; }

test_each_kernel() { # real virtual
  use_cuda 13.0
  local file arch
  tail -n +2 "$cases/expected.tsv" | cut -f1,2 | sort -u > builds
  while read -r file arch; do
    compile k.fatbin "$cases/$file" "$arch-$1" -fatbin -w
    gencode check k.fatbin --for "${arch%a}" --kernels '*' --json > out || true
    awk -v file="$file" -v arch="$arch" '$1 == file && $2 == arch { print $3, $4 }' "$cases/expected.tsv" |
      sort | diff - <(states) || fail "$file for $arch"
  done < builds
}

test_other_toolkits_and_links() { # 12.8+-dc 13.2+-c full: 12.6+-c 13.2+-rdc=true
  use_cuda "$1"
  echo 'int main() {}' > main.cpp
  local more=()
  if [ "$2" = -rdc=true ]; then more=(main.cpp); fi
  compile k "$cases/hollow.cu" 'a100 h100' "$2" -w "${more[@]}"
  exits 1 gencode check k --for a100 --kernels '*' --json
  awk '$1 == "hollow.cu" && $2 == 80 { print $3, $4 }' "$cases/expected.tsv" | sort | diff - <(states)
  ok gencode check k --for h100 --kernels '*'
}

test_a_few_are_a_note_unless_they_are_named() {
  use_cuda 13.0
  compile k.fatbin "$cases/hollow.cu" 'a100 h100 thor' -fatbin -w
  ok gencode check k.fatbin --for a100
  says '6 of its 16 kernels do nothing' 'real in 90a-real'
  ok gencode check k.fatbin --for a100 --quick
  never_says hollow
  ok gencode check k.fatbin --for 'a100 thor' --kernels 'real_*' --kernels real_tiny
  exits 1 gencode check k.fatbin --for 'h100 thor' --kernels guard_list --allow-partial
  says 'guard_list is empty'
  exits 1 gencode check k.fatbin --for h100 --kernels 'real_*' --kernels 'reel_*'
  says 'reel_*'
  exits 2 gencode check k.fatbin --kernels '*'
}

test_cubins_as_data_and_kernels_that_are_not_read() {
  use_cuda 13.0
  local index
  for index in 1 2 3; do
    echo "__global__ void k$index(int *) { __trap(); }" > k.cu
    compile $index.cubin k.cu a100 -cubin
    printf '.section .rodata\n.balign 8\n.incbin "%s"\n' $index.cubin >> data.s
  done
  cc -shared data.s -o libk.so 2> err
  exits 1 gencode check libk.so --for a100 --json
  same "$(verdict hollow_kernels)" 3
  echo '__global__ void k(int *p) { *p = 1; }' > k.cu
  compile k.o k.cu a100 -c -G
  ok gencode check k.o --for a100
  says 'were not read'
  exits 1 gencode check k.o --for a100 --kernels k --json
  same "$(json out files 0 gpus 0 kernels 0 state)" unread
}

test_most_are_a_fault_with_a_cure() {
  use_cuda 13.0
  sed -n '/only_90a_trap/,/^}/p' "$cases/needs_suffix.cu" > k.cu
  exits 1 gencode run --for h100 -- "$CUDACXX" -arch=sm_90 -c k.cu
  says partial 90a --force
  exits 1 gencode check k.o --for 'h100 b200'
  ok gencode run --for h100 --force -- "$CUDACXX" -arch=sm_90 -c k.cu
  # A run counts over all that it has built.
  ok gencode run --for h100 -- "$CUDACXX" -arch=sm_90 -c k.cu "$cases/hollow.cu"
}

test_verify() {
  use_cuda 13.0
  cp "$cases/needs_fp8.cu" .
  selecting before-cuda 'DEFAULT a100 h100' << 'EOF'
add_library(k STATIC k.cu)
gencode_sources(k NAME fp8 SOURCES needs_fp8.cu SUPPORTS ${from}+)
gencode_verify(k KERNELS plain "${glob}")
EOF
  ok configure -Dfrom=8.0 '-Dglob=fp8_*'
  refused build
  says 'fp8_trap only traps'
  ok configure -Dfrom=8.9
  ok build
  ok configure '-Dglob=fp4_*'
  refused build
  says 'fp4_*'
}

test_drivers() {
  use_cuda 12.8
  library plain.so a100
  library small.so a100 --compress-mode=size
  ok gencode check plain.so --for a100 --driver 535
  ok gencode check small.so --for a100 --driver 550
  exits 1 gencode check small.so --for a100 --driver 535
  says zstd
  use_cuda 13.2
  library new.so a100
  ok gencode check new.so --for a100 --driver 580 --json
  same "$(json out files 0 toolkit_major)" 13
  exits 1 gencode check new.so --for a100 --driver 570 --allow-dispatch
}

test_ptx_as_text() {
  use_cuda 13.0
  kernel k.cu plain
  compile k.ptx k.cu 80-virtual -ptx
  "$CUDA/bin/bin2c" --const --padd 0 k.ptx | cc -x c -shared - -o text.so
  ok gencode check text.so --for h100 --driver 580
  says PTX
  exits 1 gencode check text.so --for h100 --driver 570
  exits 1 gencode check text.so --for t4
  library compiler/lib.so t4
  printf '%s\n' 'const char *a = ".version 9.0\n.target sm_90\n", *b = ".target sm_%d\n.entry %s(";' |
    cc -x c -shared -fPIC - -o compiler/templates.so
  ok gencode check compiler --for t4
}

# The addresses of many strings reach the offsets that parameters have in another bank.
test_many_messages() {
  use_cuda 12.9
  local index gpu
  for index in {1..130}; do
    echo "__global__ void k$index(long, long, long) { printf(\"no $index\"); __trap(); }"
  done > k.cu
  compile k.fatbin k.cu '6.1 l4 b200' -fatbin -include cstdio
  for gpu in 6.1 l4 b200; do
    exits 1 gencode check k.fatbin --for $gpu
    says 'all of its 130 kernels do nothing'
  done
}

test_a_kernel_that_has_lost_only_its_mma() {
  use_cuda 13.0
  echo '__global__ void k(int *p) { *p = 1; printf(TEXT); __trap(); }' > k.cu
  compile k.o k.cu b200 -c -include cstdio '-DTEXT="Attempting to use an MMA without CUTE_ARCH_MMA_SM90A_ENABLED"'
  exits 1 gencode check k.o --for b200
  says 'it says "Attempting to use an MMA'
  compile k.o k.cu b200 -c -include cstdio '-DTEXT="The work is done"'
  ok gencode check k.o --for b200
}

test_shapes() { # real virtual
  use_whole_headers
  use_cuda 13.0
  compile k.o "$cases/shapes.cu" "80-$1 90-$1" -c -w
  ok gencode check k.o --for h100 --kernels '*'
  ok gencode check k.o --for a100 --kernels 'real_*'
  exits 1 gencode check k.o --for a100 --kernels '*' --json
  same "$(states | grep -c ' traps$')" 3
}

test_what_cannot_work_or_be_told() {
  use_cuda 13.0
  printf '__global__ void k(int *p) {\n#if __CUDA_ARCH__ >= 900\n*p = 1;\n#endif\n}\n' > k.cu
  compile k.o k.cu a100
  exits 1 gencode check k.o --for a100
  compile k.o k.cu a100 -c -G
  exits 1 gencode check k.o --for a100 --kernels k
  echo '__global__ void k(float *p) { __shared__ float s[SIZE]; s[*(int *)p] = 1; *p = s[7]; }' > k.cu
  compile k.o k.cu 80-virtual -c -DSIZE=12288
  ok gencode check k.o --for h100
  compile k.o k.cu 80-virtual -c -DSIZE=12289
  exits 1 gencode check k.o --for h100
  # With -rdc, the arrays of all templates stand side by side, outside their kernels.
  sed -i 's/^/template <int> /; $a template __global__ void k<1>(float *); template __global__ void k<2>(float *);' k.cu
  compile k.ptx k.cu 80-virtual -ptx -rdc=true -DSIZE=12288
  same "$(grep -c '^.weak .shared' k.ptx)" 2
  ok "$CUDA/bin/ptxas" -c -arch=sm_90 k.ptx -o k.cubin
  ok gencode check k.ptx --for h100
  compile k.ptx k.cu 80-virtual -ptx -rdc=true -DSIZE=12289
  exits 1 gencode check k.ptx --for h100
}

test_cubins_as_data() {
  use_cuda 12.9
  kernel k.cu plain
  local arch
  for arch in 61 90; do
    compile k.cubin k.cu "$arch-real" -cubin
    "$CUDA/bin/bin2c" --const --name "image$arch" k.cubin
  done | cc -x c -shared - -o data.so
  ok gencode check data.so --for '6.1 h100' --driver 580
  exits 1 gencode check data.so --for a100
  # That driver has dropped Pascal.
  exits 1 gencode check data.so --for 6.1 --driver 590
}
