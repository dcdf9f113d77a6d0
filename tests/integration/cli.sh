# shellcheck shell=bash disable=SC2016
# The command line.

test_answers() { # 4.4 full: 3.22 system
  use_cmake "$1"
  export CUDACXX=/no/compiler
  ok gencode flags thor h100 --cuda 12.9
  prints '-gencode=arch=compute_90a,code=sm_90a -gencode=arch=compute_101a,code=sm_101a'
  says 'note: "thor"'
  ok gencode flags --cuda=13 -gencode arch=compute_80,code=sm_80 12.0+PTX --format torch
  prints '8.0;12.0+PTX'
  ok gencode flags h100+PTX --cuda 13 --format clang
  prints '--cuda-gpu-arch=sm_90 --cuda-gpu-arch=sm_90a --no-cuda-include-ptx=all --cuda-include-ptx=sm_90'
  ok gencode flags b300 a100 --cuda 12.8 --requires fp8-mma --format json
  same "$(json out format) $(json out architectures 0) $(json out left_out 0 item)" '1 100-real a100'
  ok gencode flags --gres=gpu:t4:2 --gpus=a100:1 --cuda 13 --format cmake
  prints '75-real;80-real'
  ok gencode flags NVIDIA RTX 4000 Ada Generation --cuda 13 --format cmake
  prints 89-real
  ok gencode explain b300 a100 --cuda 12.8 --supports 10.0
  says 'b300  10.3        100-real  sm_103 needs CUDA 12.9' 'a100  8.0         left out'
  ok gencode explain 12.0f compute_80 --cuda 13 --format json
  same "$(json out architectures 1)" 120f-real
  ok gencode flags h100 --cuda 13 --compress --format cmake
  says 'cannot say COMPRESS' --compress-mode=size
  ok gencode devices 8.7
  says jetson-agx-orin
  never_says h100
  ok gencode devices thor
  says nvidia/jetson-agx-thor
  never_says h100
  ok gencode devices --json
  same "$(grep -c '"tag"' out)" "$(tail -n +2 "$SOURCE/data/devices.tsv" | wc -l)"
  ok gencode devices raspberry-pi/4b-aarch64 --json
  same "$(json out devices 0 host_cpu)" cortex-a72
  ok gencode devices
  [ "$(wc -l < out)" -le 80 ] && [[ $(head -1 out) == 12.* ]]
  fits_the_screen
  ok gencode devices --all
  says gtx-480
  fits_the_screen
  local launcher
  for launcher in gencode "$SOURCE/bin/gencode"; do
    exits 2 "$launcher"
    says doctor detect
    exits 2 "$launcher" docter
    says 'Did you mean doctor?'
    exits 2 "$launcher" flags --fromat=json
    says 'Did you mean --format?'
  done
  exits 2 gencode check k.o --agianst old
  says 'Did you mean --against?'
  grep -q 'allow.-unknown' "$PREFIX/share/man/man1/gencode.1"
  ok gencode --version
  prints "gencode $(cat "$SOURCE/data/version.txt")"
  ok gencode flags --help
  says Usage:
}

# No answer, but the one word that flags gives a compiler.
has_no_answer() { [[ $(cat out) =~ ^(--gencode-refused:[-A-Za-z0-9.+_]+)?$ ]] || fail "it printed $(cat out)"; }

test_a_refusal_stops_the_compiler() {
  need script
  use_cuda 13.0
  kernel k.cu plain
  local launcher
  for launcher in gencode "$SOURCE/bin/gencode"; do
    exits 1 "$launcher" flags v100
    # shellcheck disable=SC2046
    refused "$CUDACXX" $(cat out) -c k.cu
    says v100_7.0_cannot_be_built
    exits 1 "$launcher" flags v100 --format clang
    says --gencode-refused
    exits 1 "$launcher" flags v100 --format=cmake
    prints ''
    exits 1 script -qec "'$launcher' flags v100" /dev/null
    never_says --gencode-refused
  done
}

test_refusals() { # 3.22 full: 4.4
  use_cmake "$1"
  local words text
  for words in '' frobnicate 'flags a100 -thor' 'flags h100 --cuda' 'flags h100 -N' 'flags h100 --suffix z' 'detect x' \
    'flags h100 --format xml' 'flags h100 --cuda 13 --compiler nvcc' 'check' 'presets' 'devices -P x'; do
    # shellcheck disable=SC2086
    exits 2 gencode $words
    has_no_answer
    never_says 'CMake Error'
  done
  for text in 'h100[' ']' "a\\" '${CMAKE_VERSION}' '$(touch gotcha)' '"' '.*' 'ünï' '%1' ';'; do
    for words in "flags --cuda 13" "flags h100 --cuda" "flags h100 --compiler" "flags h100 --cuda 13 --supports" \
      "flags h100 --cuda 13 --catalog" presets check; do
      # shellcheck disable=SC2086
      exits 1 gencode $words "$text"
      has_no_answer
      never_says 'CMake Error' 'CMake Warning' 'Call Stack'
    done
  done
  [ ! -e gotcha ]
  exits 1 gencode flags a100 --cuda 13 --requires wgmma
  says 'none of the GPUs' 'no wgmma in sm_80'
  exits 1 gencode flags h100 --compiler c++
  says 'neither nvcc nor clang'
}

test_from_checkout_and_symlink() {
  mkdir links
  ln -s "$PREFIX/bin/gencode" links/first
  ln -s first links/second
  for program in "$SOURCE/bin/gencode" links/second; do
    ok "$program" flags thor --cuda 13.0 --format cmake
    prints 110a-real
  done
}

test_own_catalog() {
  printf 'tag\tcompute_capability\tproduct_name\nacme/x\t8.9\tA "b"; [c] \\ ${d} é\n' > 'my [own] table.tsv'
  ok gencode devices acme --json --catalog 'my [own] table.tsv'
  same "$(json out devices 0 name)" 'A "b"; [c] \ ${d} é'
  GENCODE_CATALOG='my [own] table.tsv' ok gencode flags x --cuda 13 --format cmake
  prints 89-real
  printf 'tag\tcompute_capability\nx\t8.9\0\ny\t9.0\n' > cut.tsv
  exits 1 gencode flags x --cuda 13 --catalog cut.tsv
  says 'NUL byte'
  printf 'tag,compute_capability\n' | iconv -t UTF-16 > wide.csv
  exits 1 gencode flags x --cuda 13 --catalog wide.csv
  says UTF-16
  cmake -E tar cf book.xlsx --format=zip wide.csv
  exits 1 gencode flags x --cuda 13 --catalog book.xlsx
  says "spreadsheet's own file"
}

test_finds_the_compiler() {
  use_cuda 12.8
  ok gencode flags thor --format cmake
  prints 101a-real
  ok env -u CUDACXX PATH="$CUDA/bin:$PATH" gencode flags thor --format cmake
  prints 101a-real
  exits 1 gencode flags 103
  says "$CUDACXX" 12.8. 'CUDA 12.9'
  NVCC_APPEND_FLAGS='-O3 -gencode arch=compute_80,code=sm_80' ok gencode flags h100
  says 'warning: NVCC_APPEND_FLAGS holds "-gencode arch=compute_80,code=sm_80"'
}

test_standard_input() {
  printf 'GPU 0: Tesla T4 (UUID: GPU-1)\r\nGPU 1: NVIDIA L4 (UUID: GPU-2)\r\n' | ok gencode flags - h100 --cuda 13 --format cmake
  prints '75-real;89-real;90a-real'
  printf 'NVIDIA Jetson AGX Orin Developer Kit\0' | ok gencode flags - --cuda 12.6 --format cmake
  prints 87-real
  exits 1 gencode flags - --cuda 13 < /dev/null
  says 'names no GPU'
  echo h100 | iconv -t UTF-16 > wide.txt
  exits 1 gencode flags - --cuda 13 < wide.txt
  says UTF-16
  exits 1 "$SOURCE/bin/gencode" flags - --cuda 13 < wide.txt
  says UTF-16
}

test_minimal_on_numbers() {
  ok gencode flags 8.0 8.6 9.0 --minimal --cuda 13 --format cmake
  prints '80-real;86-real;90-real'
  says 'kept the numbers' '"80-real 90-real"'
}

test_help_and_completion() {
  need zsh
  local command option
  # shellcheck source=/dev/null
  source "$PREFIX/share/bash-completion/completions/gencode"
  completions() {
    COMP_WORDS=(gencode "$@") COMP_CWORD=$#
    _gencode
    echo "${COMPREPLY[*]}"
  }
  for command in flags check run presets devices detect; do
    ok gencode $command --help
    says "gencode $command" Example
    fits_the_screen
    for option in $(completions $command -); do
      case $option in --help) ;; *) says "$option" ;; esac
    done
  done
  same "$(completions ch) $(completions run --for dgx-s) $(completions flags --format kok)" 'check dgx-spark kokkos'
  ok zsh -fc 'fpath=("$1"); autoload _gencode; compadd() { print -l -- $@; }
    words=(gencode check --for th); CURRENT=4; _gencode' zsh "$PREFIX/share/zsh/site-functions"
  says jetson-agx-thor
  [ -f "$(gencode --print-inject)" ]
}

test_flags_without_a_request() {
  local flags=(gencode flags --cuda 13.0 --format cmake)
  FAKE_GPUS='8.9 L' ok "${flags[@]}" --fallback t4
  prints 89-real
  ok "${flags[@]}" --fallback t4
  prints 75-real
  export TORCH_CUDA_ARCH_LIST=8.0
  ok "${flags[@]}" --default t4
  prints 80-real
  CUDAARCHS=86-real ok "${flags[@]}"
  prints 86-real
  GENCODE_FOR=h100 CUDAARCHS=86 ok "${flags[@]}"
  prints 90a-real
  GENCODE_FOR=native exits 1 "${flags[@]}" --fallback t4
  exits 1 "${flags[@]}" --requires wgmma
  ok "${flags[@]}" --requires wgmma --allow-empty
  [ ! -s out ]
}

test_cuda_home_comes_last() {
  use_cuda 12.9
  export CUDA_HOME=$CUDA
  use_cuda 13.0
  mkdir bare
  ln -s "$(command -v cmake)" bare
  ok env -u CUDACXX "PATH=$PWD/bare" "$PREFIX/bin/gencode" flags thor --format cmake
  prints 101a-real
  ok env -u CUDACXX "PATH=$PWD/bare:$CUDA/bin" "$PREFIX/bin/gencode" flags thor --format cmake
  prints 110a-real
}
