# shellcheck shell=bash
# tests/gpu/run, against stand-ins. What they do is model-labelled: it is what an H100 should do.

test_agreement_mismatch_and_skip() {
  use_cuda 13.0
  export GENCODE=$PREFIX/bin/gencode
  CI=true exits 77 "$SOURCE/tests/gpu/run"
  FAKE_INIT=999 exits 1 "$SOURCE/tests/gpu/run"
  c++ -std=c++17 -shared -fPIC "$SOURCE/tests/driver/launching_cudart.cpp" "$SCRATCH/driver/libcuda.so.1" \
    -o "$PWD/libcudart.so"
  export NVCC_APPEND_FLAGS="-cudart shared -L$PWD" LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$PWD
  export FAKE_GPUS='9.0 NVIDIA H100' FAKE_LAUNCHES='newest-PTX first refused
another-major first refused
hole-in-one-unit second refused
device-link-with-a-hole second refused
guards empty idled
guards prints idled
guards traps trapped
guards left_out refused'
  ok "$SOURCE/tests/gpu/run"
  says 'NVIDIA H100 (9.0)' '29 rows, 0 mismatches'
  FAKE_LAUNCHES="${FAKE_LAUNCHES/another-major/old-PTX}" exits 1 "$SOURCE/tests/gpu/run"
  says '2 mismatches'
}
