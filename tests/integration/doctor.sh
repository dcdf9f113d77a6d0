# shellcheck shell=bash disable=SC2016
# gencode doctor, on miniatures of environments. cpp/test_doctor.cpp has the rules, and cures.sh the cures.

# shellcheck source=tests/integration/python_packages.bash
source "$SOURCE/tests/integration/python_packages.bash"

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
  VIRTUAL_ENV=$PWD/env FAKE_GPUS='9.0 NVIDIA H100' doctor 0 --json
  found 'jit warning ptx'
  CONDA_PREFIX=$PWD/env doctor 0 --for h100 --verbose --quick
  says 'torch 2.7.1+cu126'
  doctor 1 env --for rtx-5090 --driver 580 --json
  found 'torch failure no-image' 'nvidia-cublas-cu12 failure no-image' 'jit warning ptx'
  same "$(json out gpus 0 verdict) $(grep -c '"command"' out)" 'fails 1'
  [[ $(json out cure 0 command) == *' torch==2.7.1+cu128 --index-url https://download.pytorch.org/whl/cu128' ]]
  mv $site/torch-2.7.1+cu126.dist-info $site/torch-9.0.0.dist-info
  doctor 1 env --for rtx-5090
  never_says torch==
  mv $site/torch-9.0.0.dist-info $site/torch-2.7.1+cu126.dist-info
  same "$(find env -type f -printf '%p %C@\n' | sort | comm -23 - <(sort before))" ''
}

test_conda_environment_and_drivers() {
  need jq
  use_cuda 13.0
  library env/lib/libggml-cuda.so 'a100 h100'
  conda_package llama.cpp-7000 lib/libggml-cuda.so
  library env/pkgs/old/lib/libold.so t4
  doctor 0 env --for h100 --driver 580
  doctor 1 env --for h100 --driver 570 --json
  found 'driver failure driver-too-old' 'llama.cpp failure driver-too-old'
  same "$(json out gpus 0 oldest_driver)" 13.0
  doctor 1 env --for 'gtx 1080' --driver 570 --json
  found 'llama.cpp failure no-image'
  [[ $(json out cure 0 text) == *'capability 6.1'*'CUDA 12.9 or earlier'* ]]
  never_says micromamba
  doctor 1 env --for 'gtx 1080' --driver 590 --json
  found 'driver failure driver-too-new' 'llama.cpp failure no-image'
  # The GPUs of one item are judged apart.
  exits 1 gencode doctor env --for 'all-major 8.0' --json
  same "$(jq -r '.gpus[] | .item + " " + .verdict' out | xargs)" \
    '7.5 fails 8.0 runs 9.0 runs 10.0 fails 11.0 fails 12.0 fails'
  exits 1 gencode check env/lib env/pkgs/old/lib --for all-major
  [[ $(head -1 out) == *7.5*8.0*12.0 ]]
  mkdir -p $site
  doctor 1 $site --for t4 --json
  found 'llama.cpp failure no-image'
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
  says 'gencode run --for h100 --force --' "-e \"$PWD/my ops\""
}

test_packages_that_run_in_part_or_pick_a_library() {
  use_cuda 13.0
  library $site/bnb/libbnb_cuda124.so a100
  library $site/bnb/libbnb_cuda130.so 'a100 b200'
  pip_package bnb 1 bnb/libbnb_cuda124.so bnb/libbnb_cuda130.so
  library $site/former/_C.so 'a100 h100 b200'
  compile $site/former/fa3.so "$SOURCE/tests/data/hollow/needs_suffix.cu" '9.0a 10.0' -shared -Xcompiler -fPIC
  pip_package former 1 former/_C.so former/fa3.so
  touch $site/bnb/libcut.so
  doctor 0 env --for b200 --json
  found 'bnb warning alternative' 'former warning hollow' 'libcut.so warning unreadable'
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
  rm -r "${site:?}"/nvidia* $site/triton-3.2.0.dist-info
  pip_package triton 3.5.0 $own
  exits 1 gencode doctor env --for rtx-5090 --compiler "$CUDACXX" --json
  eval "$(json out cure 0 command)"
  ok gencode doctor env --for rtx-5090
}

# OpenMM asks NVRTC for PTX. PyTorch asks it for machine code too, which any driver of 12 loads.
test_the_ptx_of_nvrtc_needs_its_driver() { # linux windows
  local link=(cc "-Wl,-rpath,\$ORIGIN") nvrtc=libnvrtc.so.12 builtins=libnvrtc-builtins.so.12.6 plugin=libplugin.so
  if [ "$1" = windows ]; then
    link=(x86_64-w64-mingw32-gcc-posix) nvrtc=nvrtc64_120_0.dll builtins=nvrtc-builtins64_126.dll plugin=plugin.dll
    need "${link[0]}"
  fi
  mkdir app
  echo 'void nvrtcGetPTX() {} void nvrtcGetCUBIN() {}' | "${link[@]}" -x c -shared -fPIC - -o app/$nvrtc
  cp app/$nvrtc app/$builtins
  calling() {
    echo "void nvrtcGetPTX(), nvrtcGetCUBIN(); void f() { $1 }" |
      "${link[@]}" -x c -shared -fPIC - -Lapp -l:$nvrtc -o app/$plugin
  }
  calling 'nvrtcGetPTX(); nvrtcGetCUBIN();'
  doctor 0 app --for h100 --driver 535
  calling 'nvrtcGetPTX();'
  doctor 1 app --for h100 --driver 535 --json
  says driver-too-old
  [[ $(json out cure 0 text) == *555* ]]
  # 12.5 and 12.6 have one version of PTX.
  doctor 0 app --for h100 --driver 555
}

test_what_conda_packages_say_of_themselves() {
  mkdir -p env/{lib,conda-meta}
  cc -x c -shared /dev/null -o env/lib/libtool.so
  record() {
    rm -f env/conda-meta/tool-*
    echo '{"depends": ["cudatoolkit"], "files": ["lib/libtool.so"]}' > "env/conda-meta/tool-1-$1.json"
  }
  record gpu_0
  doctor 1 env --for h100 --json
  found 'tool failure no-gpu-code'
  record cuda_None_0
  doctor 0 env --for h100
  # Nothing links this NVRTC, nor has asked for it by itself.
  cp env/lib/lib{tool.so,nvrtc.so.11.2}
  cp env/lib/lib{tool.so,nvrtc-builtins.so.11.8}
  conda_package cudatoolkit-11.8 lib/libnvrtc.so.11.2
  doctor 0 env --for rtx-5090 --json
  found 'cudatoolkit warning unknown-gpu'
}

test_the_machine() {
  doctor 1 --json
  found 'gpu failure no-device'
  says --for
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
  library app/node_modules/@acme/gpu/build/index.node a100
  doctor 1 app --for 'a100 h100 b200 t4 l4 rtx-5090'
  says @acme/gpu
  fits_the_screen
  doctor 1 app --for h100
  prints "$(cat "$SOURCE/tests/data/doctor-screen.txt")"
  never_says $'\e'
  need script
  TERM=xterm exits 1 script -qec 'gencode doctor app --for h100' /dev/null
  says $'\e['
  NO_COLOR=1 exits 1 script -qec 'gencode doctor app --for h100' /dev/null
  never_says $'\e['
}

test_what_was_not_seen() {
  use_cuda 13.0
  verdict_is() { same "$(json out gpus 0 verdict)" "$1"; }
  local folder=nvidia/curand/lib
  library $site/$folder/libcurand.so.10 h100 -Xlinker -soname,libcurand.so.10
  pip_package nvidia_curand 10 $folder/libcurand.so.10
  pip_package kit 1 kit/kit.so
  mkdir $site/kit
  cc -x c -shared /dev/null -Wl,--no-as-needed,-rpath,"\$ORIGIN/../$folder" -L$site/$folder -l:libcurand.so.10 -o $site/kit/kit.so
  doctor 1 env --for h100 --json
  verdict_is unknown
  says 'gencode doctor --'
  doctor 0 env --for h100 --allow-unknown
  says 'cannot tell'
  # It has code now, and no way to its library.
  library $site/kit/kit.so h100 -Xlinker --no-as-needed -L$site/$folder -l:libcurand.so.10
  doctor 1 env --for h100 --json
  found 'kit warning missing-library'
  verdict_is unknown
  FAKE_GPUS='9.0 H' LD_LIBRARY_PATH=.:$LD_LIBRARY_PATH:$PWD/$site/$folder doctor 0 env
  mkdir my-packages
  mv env my-packages
  doctor 1 my-packages/env --for a100 --json
  says '"kit"'
  echo 'no kernel image is available' > error.txt
  doctor 1 error.txt --for h100 --json
  verdict_is unknown
  printf '#!/bin/sh\nexec pyenv exec python "$@"\n' | install /dev/stdin bare/python
  doctor 1 --for h100 --json
  verdict_is unknown
}

# The program opens its arguments, and fails if it cannot.
test_a_command_is_watched() {
  use_cuda 13.0
  export FAKE_GPUS='12.0 RTX' TMPDIR=$PWD/scratch
  mkdir scratch
  kernel k.cu plain
  mkdir -p $site/{app,old}
  compile $site/app/core.so k.cu rtx-5090 -shared -Xcompiler -fPIC
  compile $site/old/k.so k.cu a100 -shared -Xcompiler -fPIC
  pip_package app 1 app/core.so
  pip_package old 1 old/k.so
  echo 'version = 3.12.1' > env/pyvenv.cfg
  install -D $site/old/k.so cache/ext.so
  echo '#include <dlfcn.h>
    int main(int n, char **w) { while (--n) if (!dlopen(w[n], RTLD_LAZY)) return 3; }' > open.c
  cc open.c -ldl -o open
  watched() {
    exits "$1" gencode doctor --json "${@:3}"
    same "$(json out gpus 0 verdict)" "$2"
  }
  watched 0 runs -- sh -c 'echo { && ./open "$0"' $site/app/core.so
  says 'would fail: old'
  watched 1 fails -- sh -c 'cd cache && ../open ./ext.so'
  found 'ext.so failure no-image'
  [[ $(json out cure 0 text) == *"$PWD/cache/ext.so"* ]]
  watched 1 partly -- ./open $site/app/core.so $site/old/k.so
  watched 1 unknown -- ./open ./absent.so $site/app/core.so
  watched 1 unknown -- sh -c './open "$0"; kill -INT $$' $site/app/core.so
  watched 1 unknown -- sh -c 'cp "$0" gone.so && ./open ./gone.so && rm gone.so' $site/app/core.so
  # A process that outlives the command, until it is let go.
  mkfifo gate
  watched 1 unknown -- sh -c './open "$0"; read -r _ < gate &' $site/app/core.so
  : > gate
  says 'left a process running'
  mkdir a:b
  TMPDIR=a:b exits 1 gencode doctor -- true
  says TMPDIR
  watched 1 unknown --for a100 -- ./open $site/old/k.so
  watched 1 fails --for h100 -- ./open $site/old/k.so
  watched 1 fails -- ./open libcudnn.so.77
  found 'open failure missing-library' 'command warning unproven'
  # A module that a package tries, and does without.
  cc -x c -shared /dev/null -Wl,-soname,libcutensor.so.2 -o gone.so
  cc -x c -shared /dev/null -x none -Wl,--no-as-needed gone.so -o $site/app/tensor.so
  pip_package app 1 app/core.so app/tensor.so
  watched 0 runs -- sh -c './open "$0"; ./open "$1"' $site/app/tensor.so $site/app/core.so
  found 'app warning missing-library'
  watched 0 runs -- ./open libcuda.so.1
  watched 0 nothing -- sh -c 'echo "[E] Returning 209" > "$CUDA_LOG_FILE"'
  says '[E] Returning 209'
  # A copy that the library path puts before the package's own.
  cc -x c -shared /dev/null -Wl,-soname,libcublas.so.13 -o libcublas.so.13
  install -D libcublas.so.13 $site/nvidia/libcublas.so.13
  pip_package nvidia_cublas 13 nvidia/libcublas.so.13
  LD_LIBRARY_PATH=$LD_LIBRARY_PATH:$PWD watched 0 runs -- ./open libcublas.so.13 $site/app/core.so
  found 'libcublas.so.13 warning shadowed'
  echo 'int main() {}' | cc -x c -static - -o static
  VIRTUAL_ENV=$PWD/env watched 1 partly -- ./static
  says 'cannot watch'
  local command
  for command in no-such-program ./k.cu ./env; do
    VIRTUAL_ENV=$PWD/env exits 1 gencode doctor --allow-unknown --json -- $command
    says "$command" 'has not started'
    never_says verdict
  done
  same "$(echo in | gencode doctor -- cat | head -1)$(ls scratch)" in
}

test_nvidias_library_with_its_images_as_data() {
  use_cuda 13.0
  kernel k.cu plain
  echo 'int host_only;' > host.cu
  compile k.fatbin k.cu a100 -fatbin
  compile host.o host.cu a100 -c -Xcompiler -fPIC
  mkdir app
  printf '.section .rodata\n.balign 8\n.incbin "k.fatbin"\n' | cc -shared -x assembler - -x none host.o -o app/libcufft.so.12 2> err
  doctor 0 app --for a100
  doctor 1 app --for h100
}

test_only_what_is_loaded_counts() {
  use_cuda 13.0
  library $site/ops/_C.so h100
  library $site/nvidia/cublas/lib/libcublas.so.13 t4
  library $site/ops/_old.cpython-39-x86_64-linux-gnu.so t4
  library env/lib/libprofiler.so t4
  echo 'version = 3.12.1' > env/pyvenv.cfg
  pip_package ops 1 ops/_C.so ops/_old.cpython-39-x86_64-linux-gnu.so
  pip_package nvidia_cublas 13.0 nvidia/cublas/lib/libcublas.so.13
  conda_package cuda-nvprof-12.9 lib/libprofiler.so
  echo 'Name: ops' > $site/ops-1.dist-info/METADATA
  doctor 0 env --for h100 --json
  found
  echo 'Requires-Dist: nvidia-cublas>=13' >> $site/ops-1.dist-info/METADATA
  doctor 1 env --for h100 --json
  found 'nvidia-cublas failure no-image'
  doctor 1 env --for dgx-spark --json
  says wrong-cpu
}

test_what_cannot_be_loaded() {
  use_cuda 13.0
  mkdir -p $site/torch/lib
  echo 'namespace c10 { void now() {} }' | c++ -x c++ -shared -fPIC - -o $site/torch/lib/libc10.so
  cc -x c -shared /dev/null -Wl,-soname,libcudart.so.12 -o libcudart.so.12
  pip_package torch 2.8.0 torch/lib/libc10.so
  pip_package ops 1 ops/_C.so
  local call links=(-L"$site/torch/lib" -lc10)
  for call in now before; do echo "namespace c10 { void $call(); } void use() { c10::$call(); }" > $call.cpp; done
  library $site/ops/_C.so h100 before.cpp -Xlinker --no-as-needed "${links[@]}"
  doctor 1 env --for h100 --json
  found 'ops failure missing-symbol'
  library $site/ops/_C.so h100 now.cpp -Xlinker --no-as-needed "${links[@]}" -L. -l:libcudart.so.12
  doctor 0 env --for h100 --json
  found 'ops warning missing-library'
  cc -x c -shared /dev/null -o $site/torch/lib/libcudart.so.13
  doctor 1 env --for h100 --json
  found 'ops failure missing-library'
  truncate -s 3000 $site/ops/_C.so
  doctor 1 env --for h100 --json
  found 'ops failure unreadable'
}

# g++, which says that it is version 99.
future_compiler() {
  printf '#!/bin/sh\nexec g++ -w -U__GNUC__ -D__GNUC__=99 "$@"\n' > future-g++
  chmod +x future-g++
  export CUDAHOSTCXX=$PWD/future-g++
}

test_nvcc_and_its_host_compiler() {
  use_cuda 12.6
  mkdir app
  FAKE_GPUS='12.0 RTX' ok gencode doctor app --json
  found 'nvcc warning unknown-gpu'
  ok gencode doctor app --for rtx-5090 --json
  found
  exits 1 gencode doctor app --for rtx-5090 --compiler "$CUDACXX"
  says 'CUDA 12.8 or later'
  future_compiler
  FAKE_GPUS='9.0 H' ok gencode doctor app --json
  found 'host-compiler warning refused-host-compiler'
  exits 1 gencode doctor app --for h100 --compiler "$CUDACXX" --json
  eval "$(json out cure 0 command)"
  ok gencode doctor app --for h100 --compiler "$CUDACXX"
}

test_builds_name_a_refused_host_compiler() { # 4.4 full: 3.22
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
