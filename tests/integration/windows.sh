# shellcheck shell=bash disable=SC2016
# As close to Windows as mingw-w64 and wine come. One test, since wine's first start is slow.

programs() {
  ok cmake -S "$SOURCE" -B b -DBUILD_TESTING=OFF -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix '-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror -static'
  ok build
  cp -R "$PREFIX" 'the prefix'
  cp b/src/bin/gencode.exe 'the prefix/bin'
}
windows() { env -u CUDACXX wine 'the prefix/bin/gencode.exe' "$@"; }

# alike <status> <argument>...: gencode.exe says what the program of this machine says.
alike() {
  exits "$1" env -u CUDACXX PATH=/nowhere "$PREFIX/bin/gencode" "${@:2}"
  mv out expected
  exits "$1" windows "${@:2}"
  tr -d '\r' < out | sed 's|Z:\([/\\]\)|\1|g' | diff expected -
}

# batch <line>: runs it in cmd.
batch() {
  printf '@%s\r\n' "$1" > test.cmd
  wine cmd /c test.cmd
}

windows_probe() {
  exits 1 windows detect --json
  same "$(json out status)" no-driver
  mingw -shared "$SOURCE/tests/driver/driver.cpp" -o 'the prefix/bin/nvcuda.dll'
  exits 1 windows detect --json
  same "$(json out status)" no-driver
  mv 'the prefix/bin/nvcuda.dll' "$WINEPREFIX/drive_c/windows/system32/nvcuda.dll"
  FAKE_GPUS='8.9 NVIDIA L4' alike 0 detect
  FAKE_INIT=hang GENCODE_DETECT_TIMEOUT=1 alike 1 detect --json
  mingw "$SOURCE/src/programs/probe.cpp" -o probe.exe
  FAKE_GPUS='8.9 NVIDIA L4' ok wine probe.exe
  says 'gencode: gpu 8 9' 'NVIDIA L4' 'status ok'
}

windows_judge() {
  windows_library 'my fïles/k.dll' 'a100 h100'
  cp k.obj 'my fïles'
  x86_64-w64-mingw32-ar rc 'my fïles/k.lib' k.obj
  ok gencode check 'my fïles' --for 'a100 h100' --json
  same "$(jq '[.files[] | select(.kernels == 1 and .images == ["80-real", "90a-real"])] | length' out)" 3
  alike 0 check --sizes 'my fïles'

  local site=python_embeded/Lib/site-packages
  mkdir -p $site/{torch/lib,torch-2.5.1+cu124.dist-info,ops,ops-1.0.dist-info}
  cp 'my fïles/k.dll' $site/torch/lib/torch_cuda.dll
  cp 'my fïles/k.dll' $site/ops/_C.cp312-win_amd64.pyd
  printf 'torch/lib/torch_cuda.dll,,\r\n' > $site/torch-2.5.1+cu124.dist-info/RECORD
  printf 'ops\\_C.cp312-win_amd64.pyd,,\r\n' > $site/ops-1.0.dist-info/RECORD
  alike 0 doctor python_embeded --for h100
  alike 1 doctor python_embeded --for rtx-5090
  says 'cannot run' 'torch 2.5.1+cu124' 'ops 1.0' --index-url
  exits 1 windows doctor python_embeded --for rtx-5090 --json
  same "$(jq -r '.gpus[0].verdict, (.findings[] | select(.status == "failure") | .subject + " " + .code)' out | sort | xargs)" \
    'fails ops no-image torch no-image'
}

windows_launcher() {
  compile old.txt k.cu 120-virtual -ptx
  mingw "$SOURCE/tests/windows/cmake.cpp" -o cmake.exe
  export WINEPATH=$PWD
  unset CUDACXX
  local gencode='"the prefix\bin\gencode.cmd"'
  mkdir reply
  echo 2 > reply/status
  echo 'a;b >= "c"' > reply/answer
  exits 2 batch "$gencode"' flags "NVIDIA H100 PCIe;>=12.0" a100;l4 "\"t4\"" --cuda=13.0 --format json'
  prints 'a;b >= "c"'
  # The real script takes it from there.
  _GENCODE_LINE=$(< line) _GENCODE_SCRATCH=reply ok cmake -P "$PREFIX/share/gencode/modules/cli/main.cmake"
  same "$(< reply/status) $(json reply/answer request text)" '0 NVIDIA H100 PCIe;>=12.0;a100;l4;"t4"'

  # The program's bridge.
  echo '-- 2the answer' > reply.txt
  exits 2 windows flags 'a "b"; c\d'
  same "$(tr -d '\r' < out) $(< line)" 'the answer +a "b"; c\d'

  # The script hands the other commands to the program that it has built.
  printf '%s\n' '-- the prefix\bin\gencode.exe' > reply.txt
  FAKE_GPUS='8.9 NVIDIA L4' ok batch "$gencode detect"
  says 'NVIDIA L4'

  rm -r reply
  mkdir reply
  _GENCODE_SCRATCH=$PWD/reply \
    ok cmake -P "$PREFIX/share/gencode/modules/cli/main.cmake" -- +run +--for '+a100 h100' +-- +true
  echo '-- 0' > reply.txt
  gencode='"the prefix\bin\gencode.exe"'
  printf '@echo %%CUDAARCHS%% %%1\r\n@exit /b %%2\r\n' > build.cmd
  exits 5 batch "$gencode"' run --for h100 -- build.cmd "x y" 5'
  says '80-real;90a-real "x y"'
  ok batch "$gencode run -- build.cmd x 0"
  # Nothing watches nvcc here, and the files are judged all the same.
  printf '@type old.txt > made.ptx\r\n' > build.cmd
  exits 1 batch "$gencode run -- build.cmd"
  says 'made.ptx lacks h100'
  same "$(find "$WINEPREFIX" -name 'gencode-*')" ''
}

test_under_wine() { # full:
  need jq
  use_cuda
  use_wine
  programs
  windows_probe
  windows_judge
  windows_launcher
  stop_wine
}

test_visual_studio_object_names() {
  use_cuda
  kernel k.cu plain
  hopper_kernel h.cu
  compile k.obj k.cu h100
  compile h.obj h.cu h100
  printf '%s\n' 'target k' 'images 80-real 90a-real' "source $PWD/h.cu" '.group h' '.images 90a-real' \
    "source $PWD/k.cu" '.images 80-real 90a-real' > plan
  printf '%s\r\n' "$PWD/k.obj" "$PWD/h.obj" > objects
  refused cmake "-Dplan=$PWD/plan" "-Dobjects=$PWD/objects" -Dbinary= -P "$PREFIX/share/gencode/modules/scripts/verify.cmake"
  says 'k.cu lacks 80-real'
  never_says h.cu
}

# Only the generator's name can be had here.
test_visual_studio_generator() {
  use_cuda
  use_cmake 3.24
  # The checkout has no ready-built probe.
  export CMAKE_PREFIX_PATH=$SOURCE
  hopper_kernel h.cu
  printf '#!/bin/sh\necho "fatal error C1034: no include path set"\nexit 2\n' > cl
  chmod +x cl
  selecting before-cuda << 'EOF'
add_library(k STATIC k.cu)
gencode_sources(k NAME h SOURCES h.cu REQUIRES wgmma)
set(CMAKE_GENERATOR "Visual Studio 17 2022")
set(CMAKE_CXX_COMPILER "${CMAKE_SOURCE_DIR}/cl")
set(ENV{PATH} "")
gencode_detect(gpu)
message(STATUS "${gpu_MESSAGE}")
EOF
  refused configure '-DGENCODE_FOR=a100 h100'
  says 'would add its own default arch' "tried CMake's own choice" '/cl: fatal error C1034'
}
