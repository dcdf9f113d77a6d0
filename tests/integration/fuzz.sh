# shellcheck shell=bash
# The C++ under the sanitizers.

test_units_and_fuzzing() { # full:
  need clang++-22 zip
  use_cuda
  kernel k.cu plain
  mkdir seeds
  compile seeds/k.o k.cu 'a100+PTX h100' -c -Xcompiler -fPIC
  compile seeds/small.o k.cu a100 -dc --compress-mode=speed
  compile seeds/k.fatbin k.cu a100+PTX -fatbin --compress-mode=size
  compile seeds/k.ptx k.cu a100 -ptx
  compile seeds/hollow.cubin "$SOURCE/tests/data/hollow/needs_suffix.cu" a100 -cubin
  compile seeds/hollow.ptx "$SOURCE/tests/data/hollow/needs_suffix.cu" a100 -ptx
  "$CUDA/bin/bin2c" --padd 0 seeds/k.ptx | cc -x c -c - -o seeds/text.o
  "$CUDA/bin/bin2c" seeds/hollow.cubin | cc -x c -c - -o seeds/embedded.o
  echo '__global__ void k(float *p) { __shared__ float s[20000]; s[*(int *)p] = 1; *p = s[7]; }' > shared.cu
  compile seeds/shared.ptx shared.cu a100 -ptx
  ar rc seeds/k.a seeds/small.o
  tar -b1 -cf seeds/k.tar seeds/k.ptx seeds/k.fatbin
  gzip -k seeds/k.tar
  zip -q0 seeds/k.zip seeds/k.fatbin
  echo '-DA="a b" -gencode arch=compute_80,code=\"sm_80\" -Xptxas=-v k.cu' > seeds/options
  echo '{"url": "file:///a%20b", "dir_info": {}, "files": ["a/b.so"]}' > seeds/record
  ok "$SOURCE/tests/cpp/build-fuzzer" b
  ok b/tests/cpp/cpp_tests base judge nvcc products reader release
  ok b/tests/cpp/fuzzer -seed=1 -runs=15000 -max_len=32768 seeds
}
