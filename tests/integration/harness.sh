# shellcheck shell=bash
# tests/gpu/run, against stand-ins. What they do is model-labelled: it is what the GPU should do.

# with_stand_ins <GPU> <toolkit>
with_stand_ins() {
  use_cuda "$2"
  c++ -std=c++17 -shared -fPIC "$SOURCE/tests/driver/launching_cudart.cpp" "$SCRATCH/driver/libcuda.so.1" \
    -o "$PWD/libcudart.so"
  export NVCC_APPEND_FLAGS="-cudart shared -L$PWD" LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$PWD
  export GENCODE=$PREFIX/bin/gencode FAKE_GPUS="$1 X" FAKE_LAUNCHES='newest-PTX first refused
another-major first refused
hole-in-one-unit second refused
device-link-with-a-hole second refused
guards empty idled
guards prints idled
guards traps trapped
guards left_out refused'
}

# 12.0 on 13.0 and 9.0 on 12.6 are of the toolkit's highest major.
test_agreement() { # 12.0+13.0 full: 9.0+13.0 9.0+12.6 12.1+13.2
  with_stand_ins "$1" "$2"
  if [ "$1+$2" = 9.0+12.6 ] || [ "$1" = 12.1 ]; then FAKE_LAUNCHES=${FAKE_LAUNCHES#*$'\n'}; fi
  FAKE_VERSION=13020 ok "$SOURCE/tests/gpu/run"
  says "X ($1)" '29 rows, 0 mismatches'
}

test_mismatch() { # full:
  with_stand_ins 9.0 13.0
  FAKE_LAUNCHES="${FAKE_LAUNCHES/another-major/old-PTX}" exits 1 "$SOURCE/tests/gpu/run"
  says '2 mismatches'
}

test_a_runtime_that_is_too_new_is_no_mismatch() { # full:
  with_stand_ins 9.0 13.0
  FAKE_VERSION=12080 FAKE_RUNTIME_TOO_NEW=1 ok "$SOURCE/tests/gpu/run"
  says '21 rows, 0 mismatches'
}

test_what_cannot_be_compared_says_why() {
  use_cuda 12.6
  export GENCODE=$PREFIX/bin/gencode
  CI=true exits 77 "$SOURCE/tests/gpu/run"
  FAKE_INIT=999 exits 2 "$SOURCE/tests/gpu/run"
  FAKE_GPUS='12.0 RTX 5090' exits 2 "$SOURCE/tests/gpu/run"
  says 'sm_120 needs CUDA 12.8'
  use_cuda 13.0
  FAKE_GPUS='6.1 GTX 1080' exits 2 "$SOURCE/tests/gpu/run"
  says 'the last toolkit with sm_61'
}
