# shellcheck shell=bash disable=SC2016
# gencode check.

test_loads_measured_on_an_h100() {
  local toolkit images result ran count=0
  kernel k.cu plain
  while IFS=$'\t' read -r toolkit images result ran; do
    use_cuda "$toolkit"
    compile k.fatbin k.cu "$images" -fatbin
    if [ "$result" = CUDA_SUCCESS ]; then
      ok gencode check k.fatbin --for h100 --driver 13.0 --json
      [[ $(json out files 0 gpus 0 images 0) == "$ran"-* ]] || fail "$images ran as $ran: $(cat out)"
    else
      exits 1 gencode check k.fatbin --for h100 --driver 13.0
      says none
      if [[ $result == *PTX_VERSION ]]; then says 'needs a driver for CUDA 13.2'; fi
    fi
    count=$((count + 1))
  done < <(tail -n +2 "$SOURCE/tests/data/h100-loads.tsv")
  [ $count -ge 10 ] || fail "only $count loads were compared"
}

test_kinds_of_file() {
  use_cuda
  kernel k.cu plain
  echo 'void launch_plain(); int main() { launch_plain(); }' > main.cpp
  mkdir -p 'all [files]/pkg'
  compile k.o k.cu sm_100f -c -Xcompiler -fPIC
  compile k.cubin k.cu sm_100f -cubin
  compile k.fatbin k.cu sm_100f -fatbin
  ar rc k.a k.o
  "$CUDACXX" -shared k.o -o 'k;1.so'
  "$CUDACXX" k.o main.cpp -o program
  local file
  for file in k.o k.cubin k.fatbin k.a 'k;1.so' program; do
    ok gencode check "$file"
    says "$file: 1 kernel in 100f-real" '  SASS  10.0 10.3 10.7' 'Runs on B200, B300.' 'Does not run on V100, T4'
    head -c -40 "$file" > short
    exits 1 gencode check short --for b200
    says truncated
    cp "$file" 'all [files]/pkg'
  done
  cp main.cpp "$(command -v sh)" 'all [files]'
  ln -s pkg/program 'all [files]/link'
  ok gencode check 'all [files]' --for b300
  same "$(grep -c ' 100f$' out)" 6
  (cd 'all [files]' && cmake -E tar cf ../k.whl --format=zip pkg main.cpp)
  exits 1 gencode check k.whl --for 'b300 thor' --json
  same "$(json out ok) $(json out files 5 path) $(verdict verdict 1) $(verdict add 1)" 'OFF k.whl/pkg/program none thor'

  head -c -40 k.whl > cut.whl
  mkdir empty
  echo 'void on_the_host() {}' > none.cu
  compile none.o none.cu b200
  exits 1 gencode check k.o cut.whl absent main.cpp empty none.o --for b200 --json
  says '"cut.whl" is truncated' '"absent" is missing' '"main.cpp" has no CUDA code' '"empty" holds no file' \
    '"none.o" has no CUDA kernels'
  same "$(verdict) $(json out errors 1 path)" 'sass absent'
}

test_kernel_by_kernel() {
  use_cuda 13.0
  kernel k.cu plain
  echo 'template <class T> __global__ void only(T *) {} template __global__ void only(float *);' > only.cu
  echo 'int no_kernel;' > empty.cu
  compile k.o k.cu 'thor a100+PTX'
  compile only.o only.cu a100
  compile empty.o empty.cu t4
  ar rc k.a k.o only.o empty.o
  ok gencode check k.a --for a100
  exits 1 gencode check k.a --for thor
  says partial '1 of its 2 kernels' 'void only<float>(float*)'
  ok gencode check k.a --for thor --allow-partial
  exits 1 gencode check k.a --for t4 --allow-partial
  says none 'add "t4"'
  ok gencode check k.o --for rtx-5090
  says PTX 'CUDA 13.0 (580)'
  FAKE_GPUS='12.0 Some GPU' FAKE_VERSION=12080 exits 1 gencode check k.o --for native
  says 'not 12.8' 'add "12.0"'
  ok gencode check k.o --for blackwell --for l4 --json
  same "$(verdict verdict 2) $(verdict capability 2) $(verdict item 5)" 'sass 11.0 l4'
}

test_static_kernels_of_one_name() {
  use_cuda
  echo 'static __global__ void same() {} void NAME() { same<<<1, 1>>>(); }' > same.cu
  compile one.o same.cu 'a100 h100' -c -DNAME=one
  compile two.o same.cu a100 -c -DNAME=two
  ar rc k.a one.o two.o
  exits 1 gencode check k.a --for 'a100 h100' --json
  same "$(verdict) $(verdict verdict 1) $(verdict missing_kernels 1)" 'sass partial 1'
}

test_open_evidence() {
  use_cuda 12.9
  kernel k.cu plain
  compile k.o k.cu 'thor a100'
  exits 1 gencode check k.o --for 'thor orin' --json
  same "$(verdict) $(verdict verdict 1)" 'uncertain uncertain'
  ok gencode check k.o --for 10.1
  ok gencode check k.o --for drive-thor --driver 12.8
  ok gencode check k.o --for orin --driver 13.2
  exits 1 gencode check k.o --for orin --driver 12.6 --json
  same "$(verdict)" none
  use_cuda 13.0
  compile k.o k.cu thor
  ok gencode check k.o --for thor
  exits 1 gencode check k.o --for thor --driver 12.9
  says 'needs a CUDA 13.0 driver'
}

test_progress() {
  need script
  use_cuda
  kernel k.cu plain
  compile k.o k.cu a100
  ok gencode check k.o
  never_says reading
  ok script -qec 'gencode check k.o' /dev/null
  says 'gencode: reading k.o'
}
