# shellcheck shell=bash disable=SC2016
# gencode doctor, on miniatures of environments.

site=env/lib/python3.12/site-packages

# pip_package <name> <version> <file>...: records that those files of $site are its own.
pip_package() {
  local folder=$site/$1-$2.dist-info
  mkdir -p "$folder"
  echo pip > "$folder/INSTALLER"
  printf '%s,sha256=,1\r\n' "${@:3}" > "$folder/RECORD"
}

# conda_package <name>-<version> <file>: the same for a file of env.
conda_package() {
  mkdir -p env/conda-meta
  echo "{\"name\": \"${1%-*}\", \"files\": [\"$2\"]}" > "env/conda-meta/$1-h0_0.json"
}

# A program that holds its version as ptxas does, and must not be run.
fake_ptxas() {
  mkdir -p "$(dirname "$1")"
  printf '#!/bin/sh\ntouch "%s/was-run"\n# Cuda compilation tools, release %s, V%s.1\n' "$PWD" "$2" "$2" > "$1"
  chmod +x "$1"
}

# doctor <status> <argument>...: without a compiler of this machine.
doctor() {
  mkdir -p bare
  ln -sf "$(command -v cmake)" bare
  exits "$1" env -u CUDACXX "PATH=$PWD/bare" "$PREFIX/bin/gencode" doctor "${@:2}"
  [ ! -e was-run ]
}

# found <finding>...: the findings of the last JSON that are not ok, each as "<subject> <status> <code>".
found() {
  same "$(sed -n 's/^ *"\(subject\|status\|code\)": "\(.*\)",$/\2/p' out | paste -d' ' - - - |
    grep -v ' ok ' | sort)" "$(printf '%s\n' "$@" | sort)"
}

test_pip_environment() {
  use_cuda 12.6
  library $site/torch/lib/libtorch_cuda.so '6.1 t4 a100 9.0'
  library $site/nvidia/cublas/lib/libcublas.so.12 '6.1 t4 a100 9.0'
  library $site/jit/_C.so 7.5+PTX
  pip_package torch 2.7.1+cu126 torch/lib/libtorch_cuda.so
  pip_package nvidia_cublas_cu12 12.6.4 nvidia/cublas/lib/libcublas.so.12
  pip_package jit 1.0 jit/_C.so
  # Nothing loads these.
  compile $site/torch/lib/k.o library.cu t4
  ar rc $site/torch/lib/libk.a $site/torch/lib/k.o
  find env -printf '%p %C@\n' > before
  VIRTUAL_ENV=$PWD/env FAKE_GPUS='9.0 NVIDIA H100' doctor 0
  says '2 packages' 'jit 1.0: _C.so runs on NVIDIA H100 (9.0) by PTX'
  never_says torch
  CONDA_PREFIX=$PWD/env doctor 0 --for h100 --verbose --quick
  says 'torch 2.7.1+cu126: runs on h100'
  doctor 1 env --for rtx-5090 --driver 580 --json
  found 'torch failure no-image' 'nvidia-cublas-cu12 failure no-image' 'jit warning ptx'
  doctor 1 env --for rtx-5090 --driver 580
  same "$(grep -c 'fix: ' out)" 1
  says '"torch==2.7.*" --index-url https://download.pytorch.org/whl/cu128'
  mv $site/torch-2.7.1+cu126.dist-info $site/torch-9.0.0.dist-info
  doctor 1 env --for rtx-5090
  says 'look for a PyTorch build that holds sm_120'
  mv $site/torch-9.0.0.dist-info $site/torch-2.7.1+cu126.dist-info
  same "$(find env -type f -printf '%p %C@\n' | sort | comm -23 - <(sort before))" ''
}

test_conda_environment_and_drivers() {
  use_cuda 13.0
  library env/lib/libggml-cuda.so 'a100 h100'
  conda_package llama.cpp-7000 lib/libggml-cuda.so
  library env/pkgs/old/lib/libold.so t4
  doctor 0 env --for h100 --driver 580
  doctor 1 env --for h100 --driver 570 --json
  found 'driver failure driver-too-old' 'llama.cpp failure driver-too-old'
  says 'update the driver to one for CUDA 13.0 (580) or later'
  doctor 1 env --for 'gtx 1080' --driver 570
  says 'conda search llama.cpp' 'CUDA 12.9 or earlier'
  never_says 'update the driver'
  doctor 1 env --for 'gtx 1080' --driver 590
  says 'it has dropped'
}

test_extensions_built_from_source() {
  use_cuda 13.0
  library 'my ops/ops/_C.so' a100
  library 'my ops/build/lib/_C.so' t4
  pip_package ops 0.1 __editable__.ops.pth
  echo "$PWD/my ops" > $site/__editable__.ops.pth
  echo "{\"dir_info\": {\"editable\": true}, \"url\": \"file://$PWD/my%20ops\"}" > $site/ops-0.1.dist-info/direct_url.json
  doctor 0 env --for a100 --json
  found
  doctor 1 env --for h100
  says 'ops 0.1: cannot run' 'gencode run --for h100 --force -- pip install' "-e \"$PWD/my ops\""
}

test_packages_that_run_in_part_or_pick_a_library() {
  use_cuda 13.0
  library $site/bnb/libbnb_cuda124.so a100
  library $site/bnb/libbnb_cuda130.so 'a100 b200'
  pip_package bnb 1 bnb/libbnb_cuda124.so bnb/libbnb_cuda130.so
  library $site/former/_C.so 'a100 h100 b200'
  compile $site/former/fa3.so "$SOURCE/tests/data/hollow/needs_suffix.cu" '9.0a 10.0' -shared -Xcompiler -fPIC
  pip_package former 1 former/_C.so former/fa3.so
  echo '<!DOCTYPE html>' > $site/bnb/libcut.so
  doctor 0 env --for b200 --json
  found 'former warning hollow' 'libcut.so warning unreadable'
}

test_compilers_in_the_environment() {
  use_cuda 12.9
  local own=triton/backends/nvidia/bin/ptxas nvrtc=nvidia/cuda_nvrtc/lib
  fake_ptxas $site/$own 12.4
  pip_package triton 3.2.0 $own
  mkdir -p $site/$nvrtc
  cc -x c -shared /dev/null -o $site/$nvrtc/libnvrtc.so.12
  cp $site/$nvrtc/libnvrtc{.so.12,-builtins.so.12.4}
  pip_package nvidia_cuda_nvrtc_cu12 12.4.127 $nvrtc/libnvrtc.so.12
  doctor 0 env --for h100
  doctor 1 env --for rtx-5090 --json
  found 'triton failure unknown-gpu' 'nvidia-cuda-nvrtc-cu12 failure unknown-gpu'
  says 'nvidia-cuda-nvrtc-cu12>=12.8,<13' TRITON_PTXAS_PATH
  rm -r "${site:?}"/nvidia*
  exits 1 gencode doctor env --for rtx-5090
  eval "$(sed -n 's/^ *fix: //p' out)"
  ok gencode doctor env --for rtx-5090
}

test_the_machine() {
  doctor 1 --json
  found 'gpu failure no-device'
  says --for 'pass their folder'
  FAKE_GPUS='9.0 H' doctor 0
  FAKE_GPUS='9.0 H' CUDA_VISIBLE_DEVICES='' doctor 1 --json
  found 'gpu failure hidden-gpu'
  FAKE_INIT=34 doctor 1 --json
  found 'driver failure stub-driver'
  doctor 1 --for rtx-5090 --driver 550 --json
  found 'driver failure driver-too-old'
  doctor 1 missing --for h100
  says 'is no folder'
}

test_an_applications_folder() {
  use_cuda
  library app/plugins/libfilter.so a100
  doctor 1 app --for 'a100 h100' --json
  found 'libfilter.so failure no-image'
}

# g++, which says that it is version 99.
future_compiler() {
  printf '#!/bin/sh\nexec g++ -w -U__GNUC__ -D__GNUC__=99 "$@"\n' > future-g++
  chmod +x future-g++
  export CUDAHOSTCXX=$PWD/future-g++
}

test_nvcc_and_its_host_compiler() {
  use_cuda 12.6
  ok gencode doctor --for rtx-5090 --json
  found 'nvcc warning unknown-gpu'
  exits 1 gencode doctor --for rtx-5090 --compiler "$CUDACXX"
  says 'CUDA 12.8 or later'
  future_compiler
  ok gencode doctor --for h100 --json
  found 'host-compiler warning refused-host-compiler'
  exits 1 gencode doctor --for h100 --compiler "$CUDACXX"
  eval "$(sed -n 's/^ *fix: //p' out)"
  ok gencode doctor --for h100 --compiler "$CUDACXX"
}

test_builds_name_a_refused_host_compiler() { # 3.22 4.4
  use_cuda 12.6
  use_cmake "$1"
  future_compiler
  selecting before-cuda 'DEFAULT h100' < /dev/null
  refused configure
  says 'refuses its host compiler: it takes gcc up to version 13'
  exits 1 gencode run --for h100 -- "$CUDACXX" -ccbin "$CUDAHOSTCXX" -c k.cu
  says 'refuses its host compiler'
  eval "$(sed -n 's/^ *Fix: //p' log)"
  ok gencode run --for h100 --force -- "$CUDACXX" -ccbin "$PWD/future-g++" -c k.cu
  ok configure
}
