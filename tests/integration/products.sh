# shellcheck shell=bash disable=SC2016,SC2046
# gencode run judges the files that the build left. advice.sh follows its advice.

# Two sources, and a Makefile that takes its archs from NVCC_GENCODE, or else builds for sm_80.
two_sources() {
  need make
  use_cuda 13.0
  kernel a.cu first
  kernel b.cu second
  printf '%s\n' "NVCC_GENCODE ?= $(sass 80)" 'lib.so: a.o b.o' $'\tc++ -shared $^ -o $@' '%.o: %.cu' \
    $'\t$(CUDACXX) $(or $(ARCHS_$*),$(NVCC_GENCODE)) -Xcompiler -fPIC -c $<' 'clean:' $'\trm *.o *.so' > Makefile
}

test_objects_that_make_has_kept() {
  two_sources
  ok make
  exits 1 gencode run --for h100 --force -- make
  says 'nothing was rebuilt' 'lib.so lacks h100'
  touch a.cu
  exits 1 gencode run --for h100 --force -- make
  says 'no code for h100 (9.0) in b.o'
  ok make clean
  ok gencode run --for h100 -- make
  ok gencode run --for h100 -- make
  says 'nothing was rebuilt' 'SASS  90a-real'
  # The sm_90a that is left from that request is no narrowing.
  touch a.cu
  exits 1 gencode run --for rtx-5090 -- make
  says b.o
}

test_a_source_for_some_gpus() {
  two_sources
  export GENCODE_FOR='h100 b200'
  ok gencode run -- make "ARCHS_b=$(sass 100f)"
  says 'no code for h100 (9.0) in b.cu, built for other GPUs on purpose'
  touch a.cu
  ok gencode run -- make "ARCHS_b=$(sass 100f)"
  exits 1 gencode run -- make -B "ARCHS_b=$(sass 80 100f)"
  says 'with --force,'
  ok gencode run --force -- make -B "ARCHS_b=$(sass 80 100f)"
}

test_groups_of_a_project() {
  use_cuda
  kernel late.cu late
  selecting before-cuda <<< 'add_library(k SHARED k.cu)
    gencode_sources(k NAME late SOURCES late.cu SUPPORTS 8.9+)'
  ok gencode run --for 'a100 l4' -- sh -c 'cmake -S . -B b && cmake --build b'
  says 'in late.cu, built for other GPUs on purpose'
}

test_ready_made_code() {
  two_sources
  mkdir vendor
  kernel vendor/wide.cu wide
  compile vendor/wide.o vendor/wide.cu 'a100 h100' -c -Xcompiler -fPIC
  compile vendor/narrow.o b.cu a100 -c -Xcompiler -fPIC
  ar rc both.a vendor/*.o
  ar rc narrow.a vendor/narrow.o
  rm -r vendor
  local link='make -B a.o && c++ -shared a.o -Wl,--whole-archive "$0" -Wl,--no-whole-archive -o lib.so'
  ok gencode run --for h100 -- sh -c "$link" both.a
  exits 1 gencode run --for h100 -- sh -c "$link" narrow.a
  says 'you need a build of that for h100'
  never_says --force
}

test_what_no_command_line_shows() {
  two_sources
  export GENCODE_FOR=h100
  { echo '#if __CUDA_ARCH__ < 900' && cat b.cu && echo '#endif' && cat a.cu; } > guarded.cu
  exits 1 gencode run -- "$CUDACXX" $(sass 80 90) -c guarded.cu
  says 'guarded.cu (kernel second)' __CUDA_ARCH__
  exits 1 gencode run -- "$CUDACXX" -arch=sm_90 -c a.cu -arch=sm_100
  exits 1 gencode run --force -- env -i "PATH=$PATH" "$CUDACXX" $(sass 80) -c a.cu
  says 'gencode flags h100'
  ok gencode run -- env -i "PATH=$PATH" "$CUDACXX" $(gencode flags h100) -c a.cu
  # The device link drops the kernel of a library that lacks its arch.
  compile b.o b.cu a100 -dc
  ar rc old.a b.o
  rm ./*.o
  echo 'void launch_first(), launch_second(); int main() { launch_first(); launch_second(); }' > main.cpp
  exits 1 gencode run --force -- "$CUDACXX" $(sass 80) -rdc=true a.cu main.cpp old.a
  says second
}

test_deleted_and_distant_outputs() {
  two_sources
  export GENCODE_FOR=h100
  mkdir work elsewhere
  cd work || return
  local row
  for row in '80 1' '90 0'; do
    exits "${row#* }" gencode run -- sh -c 'mkdir t && "$CUDACXX" $0 -c ../a.cu -o t/a.o && rm -r t' "$(sass "${row% *}")"
    exits "${row#* }" gencode run -- "$CUDACXX" $(sass "${row% *}") -c ../a.cu -o ../elsewhere/a.o
  done
}

test_what_is_no_product() {
  two_sources
  export GENCODE_FOR=h100
  library old/lib.so a100
  local probe='cp a.cu try.cu && "$CUDACXX" -arch=sm_100 -c try.cu && rm try.cu try.o'
  ok gencode run -- sh -c "$probe"
  ok gencode run -- sh -c "$probe && make"
  echo 'int main() {}' > tool.cpp
  ok gencode run -- sh -c 'make -B && "$CUDACXX" tool.cpp -o tool'
  project <<< 'project(p CUDA)
    add_library(k STATIC k.cu)'
  rm ./*.o lib.so tool
  ok gencode run -- cmake -S . -B b
  never_says lacks 'passed over'
  for _ in 1 2; do ok gencode run -- cmake --build b; done
}

test_a_product_that_only_traps() {
  use_cuda 13.0
  kernel real.cu real
  echo '__global__ void stub(int *) { __trap(); }' > stub.cu
  exits 1 gencode run --for a100 -- sh -c 'for name in real stub; do
    "$CUDACXX" $NVCC_GENCODE -shared -cudart none -Xcompiler -fPIC $name.cu -o $name.so; done'
  says 'stub.so on a100'
}

test_cubins_count_together() {
  use_cuda
  kernel k.cu plain
  local script='for n in 80 90; do "$CUDACXX" -cubin -arch=sm_$n k.cu -o k_$n.cubin; done'
  ok gencode run --for 'a100 h100' -- sh -c "$script"
  exits 1 gencode run --for 'a100 b200' -- sh -c "$script"
}

test_drivers_and_thor() {
  use_cuda 13.2
  kernel k.cu plain
  export FAKE_GPUS='9.0 H'
  exits 1 gencode run -- "$CUDACXX" -arch=sm_80 -c k.cu
  FAKE_VERSION=13020 ok gencode run -- "$CUDACXX" -arch=sm_80 -c k.cu
  use_cuda 12.9
  ok gencode run --for thor --force -- "$CUDACXX" -c k.cu
  says 'thor  11.0  uncertain  101a-real' x86-64 'gencode presets --cross thor'
  exits 1 gencode run --for orin -- "$CUDACXX" $(sass 80) -c k.cu
  says uncertain
}

test_a_run_in_a_run() {
  two_sources
  exits 1 gencode run --for h100 -- sh -c 'make a.o && gencode run --for a100 -- make b.o && make'
  says 'no code for h100 (9.0) in b.cu'
}

test_the_last_step_reports_once_and_spares_other_builds() {
  use_cuda
  kernel extra.cu extra
  project << 'EOF'
project(p CUDA)
add_library(k STATIC k.cu)
add_custom_command(OUTPUT extra.o COMMAND "${CMAKE_CUDA_COMPILER}" -c -arch=sm_100 ../extra.cu)
add_library(extra STATIC EXCLUDE_FROM_ALL extra.o)
set_target_properties(extra PROPERTIES LINKER_LANGUAGE CUDA)
add_custom_target(bare ${ALL} "${CMAKE_CUDA_COMPILER}" -cubin -arch=sm_75 ../k.cu -o k.cubin)
EOF
  ok inject -DGENCODE_FOR=h100
  ok build --target extra
  ok build
  never_says libextra
  ok configure -DALL=ALL
  refused build
  says 'k.cubin lacks h100' 'gencode run --for h100 --force -- cmake --build'
  exits 1 gencode run --for h100 -- cmake --build b
  same "$(grep -c 'lacks h100' log)" 1
  ok gencode run --for h100 --force -- cmake --build b
}

test_a_module_for_some_gpus() {
  two_sources
  local script='"$CUDACXX" -shared -Xcompiler -fPIC $NVCC_GENCODE a.cu -o general.so &&
    "$CUDACXX" -shared -Xcompiler -fPIC -gencode=arch=compute_90a,code=sm_90a b.cu -o "$0"'
  ok gencode run --for 'a100 h100' -- sh -c "$script" hopper.abi3.so
  says 'built for other GPUs on purpose'
  exits 1 gencode run --for 'a100 h100' -- sh -c "$script" libhopper.so
}
