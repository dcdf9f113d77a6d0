# shellcheck shell=bash disable=SC2016
# gencode check judges each unit as the driver does, and counts nothing unread as fine.

test_one_name_in_two_files() {
  use_cuda
  local kind unit
  for kind in 'template <class T> __global__ void fill(T *p)' 'static __global__ void fill(int *p)'; do
    for unit in 1 2; do echo "$kind { *p = 1; } void f$unit(int *p) { fill<<<1, 1>>>(p); }" > $unit.cu; done
    compile 1.o 1.cu 'a100+PTX h100' -c -Xcompiler -fPIC
    compile 2.o 2.cu a100 -c -Xcompiler -fPIC
    c++ -shared 1.o 2.o -o k.so
    exits 1 gencode check k.so --for 'a100 h100' --json
    same "$(verdict) $(verdict verdict 1) $(verdict missing_kernels 1)" 'sass partial 1'
  done
}

test_kernel_under_a_condition() {
  use_cuda
  kernel k.cu plain
  printf '%s\n' '#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ < 900' '__global__ void old() {}' '#endif' >> k.cu
  # The PTX has it, but the driver takes the SASS.
  compile k.o k.cu 'a100+PTX h100'
  exits 1 gencode check k.o --for h100 --allow-dispatch
  says partial 'old()'
  never_says 'add "h100"' 'build those'
}

test_variables_alone() {
  use_cuda
  kernel k.cu plain
  echo '__constant__ int table[4];' > data.cu
  compile k.o k.cu 'a100 h100'
  compile data.o data.cu a100
  ar rc k.a k.o data.o
  exits 1 gencode check k.a --for h100
  says partial '1 of its 2 units' 'in data.o'
}

test_device_link() {
  use_cuda
  kernel k.cu plain
  kernel other.cu other
  echo 'void launch_plain(), launch_other(); int main() { launch_plain(); launch_other(); }' > main.cpp
  compile k.o k.cu h100 -dc
  compile other.o other.cu h100 -dc
  "$CUDACXX" -arch=sm_90a k.o other.o main.cpp -o whole
  ok gencode check whole --for h100
  compile other.o other.cu a100 -dc
  "$CUDACXX" -gencode arch=compute_90a,code=sm_90a k.o other.o main.cpp -o dropped
  exits 1 gencode check dropped --for h100
  says partial 'other()'
  # nvcc's link step adds an empty image for its default arch.
  compile k.o k.cu h100
  compile other.o other.cu h100
  "$CUDACXX" k.o other.o main.cpp -o plain
  ok gencode check plain --for h100 --exact
  ok gencode check plain --for h100 --exact --quick
}

test_unread_code() {
  use_cuda
  kernel k.cu plain
  compile k.o k.cu h100
  "$CUDACXX" -dc -gencode arch=compute_90,code=lto_90 k.cu -o lto.o
  compile hidden.o k.cu h100 -c -Xcompiler -flto
  compile k.fatbin k.cu h100 -fatbin
  # The kind of its first image.
  printf '\x40' | dd of=k.fatbin bs=1 seek=16 conv=notrunc status=none
  local member
  for member in lto.o hidden.o k.fatbin; do
    rm -f k.a
    ar rcS k.a k.o $member
    exits 1 gencode check k.a --for h100 --allow-partial --allow-dispatch
    says uncertain $member
  done
}

test_damage_and_debug_files() {
  use_cuda
  kernel k.cu plain
  mkdir folder
  compile folder/k.so k.cu h100 -shared -g -Xcompiler -fPIC
  objcopy --only-keep-debug folder/k.so folder/k.debug
  ok gencode check folder --for h100
  compile k.ptx k.cu h100 -ptx
  head -c -5 k.ptx > cut.ptx
  cp folder/k.so zeroed.so
  dd if=/dev/zero of=zeroed.so bs=1 count=64 conv=notrunc status=none \
    seek="$(LC_ALL=C grep -obUaP '\x50\xED\x55\xBA\x01' zeroed.so | tail -n 1 | cut -d: -f1)"
  exits 1 gencode check cut.ptx zeroed.so --json
  says '"cut.ptx" is' '"zeroed.so" is'
  same "$(json out files)" '[]'
}

test_dispatch() {
  use_cuda 13.0
  kernel k.cu plain
  compile wide.o k.cu 'a100 h100 b200'
  compile ampere.o k.cu a100
  compile thor.o k.cu thor
  ar rc k.a wide.o ampere.o thor.o
  exits 1 gencode check k.a --for h100
  says 'its general code runs'
  ok gencode check k.a --for h100 --allow-dispatch
  exits 1 gencode check k.a --for thor --allow-dispatch --json
  same "$(verdict) $(verdict dispatch)" 'partial OFF'
}

test_exact() {
  use_cuda 13.0
  kernel k.cu plain
  compile k.o k.cu 'a100+PTX rtx-5090'
  CUDACXX=/none ok gencode check k.o --for 'a100+PTX rtx-5090' --exact --cuda 13.0
  exits 1 gencode check k.o --for 'a100+PTX rtx-5090' --exact --suffix f
  says 'it lacks 120f-real' 'also holds 120a-real'
  exits 1 gencode check k.o --for 'a100+PTX rtx-5090+PTX' --exact --json
  same "$(json out files 0 exact missing 0) $(verdict)" '120-virtual sass'
  exits 1 gencode check k.o --for a100+PTX --exact
  compile less.o k.cu 'a100 rtx-5090'
  ar rc k.a k.o less.o
  exits 1 gencode check k.a --for 'a100+PTX rtx-5090' --exact
  says 'some of its code lacks 80-virtual'
  exits 2 gencode check k.o --exact
  exits 2 gencode check k.o --for h100 --cuda 13.0
}

test_sizes_drivers_and_long_names() {
  use_cuda 13.0
  echo "template <class T> __global__ void $(printf 'long%.0s' {1..100})(T *) {}
    template __global__ void $(printf 'long%.0s' {1..100})(int *);" > long.cu
  kernel k.cu plain
  compile long.o long.cu a100
  compile k.o k.cu 'a100+PTX h100'
  ar rc k.a k.o long.o
  exits 1 gencode check k.a --for h100 --sizes
  says 'largest kernels' longlong 'plain()'
  same "$(awk 'length > 200' out)" ''
  ok gencode check k.o --sizes --json
  same "$(json out files 0 sizes images 1 name)" 80-virtual
  [ "$(json out files 0 sizes units 0 bytes)" -gt 2000 ]
  ok gencode check k.o --for b200 --driver 580.65.06
  exits 1 gencode check k.o --for b200 --driver 570
  says 'not 12.8'
  exits 1 gencode check k.o --for gh200 --driver 535
  says 'is for x86-64' 'from CUDA 13.0, which a driver for CUDA 12.2'
}

test_without_the_compression_libraries() {
  use_cuda 13.0
  kernel k.cu plain
  compile k.o k.cu h100 -c --compress-mode=size
  mkdir broken
  touch broken/libzstd.so.1 broken/libarchive.so{,.13}
  export LD_LIBRARY_PATH=$PWD/broken
  ok gencode check k.o --for h100
  says 'judged by their headers' libzstd1
  exits 1 gencode check k.o --for a100
  tar -cf k.tar k.o
  exits 1 gencode check k.tar --for h100
  says libarchive13
}

# Every image, and the kernels of every SASS image, as cuobjdump sees them.
test_against_cuobjdump() { # 12.9 full: 12.6 13.2
  use_cuda "$1"
  use_cuobjdump
  kernel k.cu plain
  echo 'template <int N> __global__ void many() {} void all() { many<1><<<1, 1>>>(); many<2><<<1, 1>>>(); }' >> k.cu
  local options
  for options in '' -Xfatbin=-compress-all -rdc=true -G; do
    compile k.o k.cu 'sm_75 8.6+PTX h100' -c $options
    ok gencode check k.o --json
    holds k.o "$(json out files 0 images | tr -d '[]",' | xargs)"
    same "$(json out files 0 kernels)" "$("$CUOBJDUMP" -symbols k.o | grep STO_ENTRY | sort -u | wc -l)"
  done
  local library
  library=$(find -L "$CUDA" -name libcudadevrt.a -print -quit)
  ok gencode check "$library" --sizes --json
  same "$(grep -oE '"name": "[0-9]+[af]?-real' out | grep -oE '[0-9]+' | sort -u)" \
    "$("$CUOBJDUMP" -lelf "$library" | grep -oE 'sm_[0-9]+' | cut -c4- | sort -u)"
}
