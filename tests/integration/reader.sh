# shellcheck shell=bash
# The reader's own tests, in C++, under the sanitizers.

test_units_and_fuzzing() {
  need clang++-22
  use_cuda
  kernel k.cu plain
  mkdir seeds
  compile seeds/k.o k.cu 'a100+PTX h100' -c -Xcompiler -fPIC
  compile seeds/small.o k.cu a100 -dc --compress-mode=speed
  compile seeds/k.fatbin k.cu a100+PTX -fatbin --compress-mode=size
  compile seeds/k.cubin k.cu a100 -cubin
  compile seeds/k.ptx k.cu a100 -ptx
  ar rc seeds/k.a seeds/small.o
  ok "$SOURCE/tests/reader/build" .
  ok ./unit_tests
  ok ./fuzzer -seed=1 -runs=30000 -max_len=32768 seeds
}
