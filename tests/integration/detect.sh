# shellcheck shell=bash disable=SC2016
# Detection, against the stand-in driver.

test_facts() {
  local name='Odd "GPU"; [rev 2] ${x} \ é'
  export FAKE_GPUS="9.0 $name"$'\n10.1 half] open[' FAKE_VERSION=12080
  ok gencode detect --json
  same "$(json out status) $(json out driver_version) $(json out gpus 1 capability)" 'ok 12.8 10.1'
  same "$(json out gpus 0 name)" "$name"
  local pair
  for pair in multiprocessors=1016 threads_per_block=1001 warp_size=1010 registers_per_block=1012 \
    shared_memory_per_block=1008 shared_memory_per_block_optin=1097 l2_bytes=1038; do
    same "$(json out gpus 0 "${pair%=*}")" "${pair#*=}"
  done
  ok gencode flags native --cuda 12.8 --format json
  same "$(json out plan 0 item)" "$name"
  project << 'EOF'
find_package(Gencode REQUIRED)
gencode_detect(gpu)
project(p NONE)
foreach(name capability IN ZIP_LISTS gpu_NAMES gpu_CAPABILITIES)
  message(STATUS "${gpu_STATUS} ${gpu_DRIVER_VERSION} <${name}> ${capability}")
endforeach()
EOF
  ok configure
  says "ok 12.8 <$name> 9.0" 'ok 12.8 <half) open(> 10.1'
}

test_native_is_its_device() {
  export FAKE_GPUS=$'8.0 A\n9.0 B\n10.1 C\n12.1 D'
  ok gencode flags native --cuda 13.0 --format cmake
  prints "$(gencode flags a100 h100 thor gb10 --cuda 13.0 --format cmake)"
  CUDA_VISIBLE_DEVICES=3,1 ok gencode flags native+PTX --cuda 12.8 --format cmake
  prints '90-virtual;90a-real;120-real;120-virtual'
  FAKE_GPUS='11.0 Thor' ok gencode flags native --cuda 12.9 --format cmake
  prints 101a-real
  export FAKE_GPUS='14.0 Future'
  ok gencode flags native --cuda 13.0 --format cmake
  prints 121-virtual
  never_says 'too old to read'
  ok gencode flags native --cuda 13.2
  says 'too old to read' 'CUDA 13.2'
  exits 1 gencode flags native --cuda 13.2 --strict
  FAKE_GPUS='9.0 H' FAKE_VERSION=12080 ok gencode flags native --cuda 13.0
  says 'do not start'
}

test_failures() {
  export FAKE_GPUS='9.0 H' GENCODE_DETECT_TIMEOUT=2
  local case mode status text
  for case in '34|stub-driver|stub library' '803|driver-mismatch|mismatch' '804|driver-mismatch|mismatch' \
    '802|driver-error|fabric manager' '100|no-device|sees no GPU' '999|driver-error|error 999' \
    'crash|crash|crashed' 'hang|timeout|no answer in 2 s'; do
    IFS='|' read -r mode status text <<< "$case"
    FAKE_INIT=$mode exits 1 gencode detect --json
    same "$(json out status)" "$status"
    FAKE_INIT=$mode exits 1 gencode flags native --cuda 13
    says "$text"
  done
  CUDA_VISIBLE_DEVICES='' exits 1 gencode detect
  says 'CUDA_VISIBLE_DEVICES is ""'
  # A file that is no library stops the search, so a real driver cannot answer.
  touch libcuda.so.1
  LD_LIBRARY_PATH=$PWD exits 1 gencode detect
  says 'No NVIDIA driver'
}

test_the_toolkits_stub() {
  use_cuda 12.9
  ln -s "$(find -L "$CUDA" -path '*stubs/libcuda.so' -print -quit)" libcuda.so.1
  LD_LIBRARY_PATH=$PWD exits 1 gencode detect
  says 'stub library'
}

test_select() { # before-project before-cuda after-cuda
  use_cuda
  # The checkout has no ready-built probe.
  export CMAKE_PREFIX_PATH=$SOURCE
  selecting "$1" 'DEFAULT native a100 FALLBACK t4' < /dev/null
  FAKE_GPUS='9.0 H' ok configure
  selects '80-real;90a-real'
  local probe
  probe=$(stat -c '%n %y' b/CMakeFiles/gencode/probe-*)
  FAKE_GPUS='8.9 L' ok configure
  selects '80-real;89-real'
  ok configure
  selects '75-real;80-real'
  says 'FALLBACK is used' 'sees no GPU'
  refused configure -DGENCODE_FOR=native
  says 'sees no GPU'
  FAKE_INIT=hang refused configure -DGENCODE_DETECT_TIMEOUT=1
  says 'no answer in 1 s'
  same "$(stat -c '%n %y' b/CMakeFiles/gencode/probe-*)" "$probe"
}

test_never_when_cross_compiling() { # before-project before-cuda
  use_cuda
  export FAKE_GPUS='9.0 H'
  echo 'set(CMAKE_SYSTEM_NAME Linux)' > cross.cmake
  selecting "$1" 'FALLBACK t4' < /dev/null
  ok configure --toolchain cross.cmake
  selects 75-real
  refused configure -DGENCODE_FOR=native
  says 'cross compiling'
  same "$(find b -name 'probe*')" ''
  # A toolchain file for this machine is no cross build.
  rm -r b
  echo > cross.cmake
  ok configure --toolchain cross.cmake
  selects 90a-real
}
