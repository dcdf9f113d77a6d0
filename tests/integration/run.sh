# shellcheck shell=bash disable=SC2016
# gencode run: what it does to the command. products.sh has its verdict, and force.sh --force.

test_variables() {
  use_cuda 13.0
  ok gencode run --for 'thor a100+PTX' -- sh -c 'echo "$CUDAARCHS|$TORCH_CUDA_ARCH_LIST|$CUDA_COMPUTE_CAP|$GENCODE_FOR"'
  prints '80-real;80-virtual;110a-real|8.0+PTX;11.0a|80|thor a100+PTX'
  says 'no compile by nvcc was seen'
  GENCODE_FOR=l4 ok gencode run -- sh -c 'echo "$NVCC_GENCODE"'
  prints -gencode=arch=compute_89,code=sm_89
  FAKE_GPUS='9.0 H' ok gencode run -- printenv CUDAARCHS
  prints 90a-real
  exits 1 gencode run -- true
  says 'sees no GPU'
  eval "$(gencode flags 'thor a100+PTX' --format env)"
  same "$TORCH_CUDA_ARCH_LIST" '8.0+PTX;11.0a'
}

test_arguments_statuses_and_signals() {
  use_cuda
  mkdir scratch
  export TMPDIR=$PWD/scratch GENCODE_FOR=h100
  echo in | ok gencode run -- sh -c 'cat; printf "<%s>" "$@"' sh 'a b;c' '' --help '[' - '"'
  prints $'in\n<a b;c><><--help><[><-><">'
  exits 7 gencode run -- sh -c 'exit 7'
  exits 127 gencode run -- no-such-program
  exits 143 gencode run -- sh -c 'kill -TERM $$'
  exits 2 gencode run make
  gencode run -- sh -c 'trap "exit 9" TERM; touch started; while :; do sleep 0.1; done' &
  until [ -e started ]; do sleep 0.1; done
  kill -TERM $!
  exits 9 wait $!
  same "$(ls scratch)" ''
  exits 1 gencode run --force -- docker build .
  says 'cannot work here'
}

test_watching() {
  need make
  use_cuda
  makefile '-gencode arch=compute_80,code=sm_80'
  exits 1 gencode run --for 'a100 h100' -- make
  says 'k.o lacks h100 (9.0)' --force
  kernel wide.cu wide
  # A failed try is no compile.
  local script='"$CUDACXX" -arch=sm_35 -c wide.cu; "$CUDACXX" $NVCC_GENCODE -c wide.cu'
  ok gencode run --for 'a100 h100' -- sh -c "$script"
  says 'nvcc compiled 1 source' 'SASS  90a-real'
  exits 1 gencode run --for 'a100 h100' -- sh -c "$script; make -B"
  says partial
  ok gencode run --for 'a100 h100' --allow-partial -- sh -c "$script; make -B"
}

# What the run says of a program is what the program holds.
test_report_agrees_with_check() {
  use_cuda 13.0
  kernel k.cu plain
  echo 'int main() {}' > main.cpp
  local row compile link verdict status
  for row in '-arch=all-major||SASS' '-arch=all||SASS' '-arch=sm_80||PTX' \
    '-dc -arch=sm_90|-arch=sm_90|SASS' '-dc -arch=sm_90||PTX' \
    '-dc -arch=sm_80|-gencode=arch=compute_80,code=sm_80|PTX' \
    '-dc -gencode=arch=compute_90,code=sm_90 -gencode=arch=compute_75,code=sm_75||none'; do
    IFS='|' read -r compile link verdict <<< "$row"
    status=0
    if [ "$verdict" = none ]; then status=1; fi
    exits $status gencode run --for h100 -- sh -c "\$CUDACXX $compile -c k.cu && \$CUDACXX $link k.o main.cpp"
    says "h100  9.0  $verdict"
    exits $status gencode check a.out --for h100
    says "h100  9.0  $verdict"
  done
  exits 1 gencode run --for h100 -- "$CUDACXX" -x cu -gencode=arch=compute_80,code=sm_80 -c - -o in.o < k.cu
  says 'nvcc compiled 1 source'
}

test_options_and_odd_paths() {
  use_cuda 13.0
  project <<< 'project(p CUDA)
    add_library(k STATIC k.cu)'
  printf 'tag,compute_capability\nours,12.0\n' > gpus.csv
  mkdir 'a b'
  TMPDIR="$PWD/a b" XDG_CACHE_HOME="$PWD/a b" ok gencode run --for ours --catalog gpus.csv --suffix f -- \
    sh -c 'mkdir b && cd b && cmake .. && cmake --build .'
  says 'ours  12.0  SASS  120f-real'
  holds b/libk.a 120f-real
}

test_cmake_is_injected() {
  use_cuda
  project <<< 'project(p CUDA)
    set(CMAKE_CUDA_ARCHITECTURES 75-real)
    add_library(k STATIC k.cu)'
  exits 1 gencode run --for h100 -- "$(command -v cmake)" -S . -B direct
  says 'target k loses h100'
  ok gencode run --for h100 --force -- sh -c 'cmake -S . -B b && cmake --build b'
  says 'nvcc compiled 1 source'
  holds b/libk.a 90a-real
  touch k.cu
  ok build
  holds b/libk.a 90a-real
}

test_other_programs_are_left_alone() {
  use_cuda
  echo 'int main() {}' > main.cpp
  c++ -fsanitize=address main.cpp -o sanitized
  ASAN_OPTIONS=detect_leaks=0 ok gencode run --for h100 --force -- ./sanitized
  ok gencode run --for h100 -- cat /proc/self/maps
  says gencode-preload
  never_says libstdc++
}

test_the_users_hooks_still_run() { # PROJECT_INCLUDE_BEFORE PROJECT_INCLUDE PROJECT_TOP_LEVEL_INCLUDES
  use_cuda
  use_cmake 3.28
  project <<< 'project(p NONE)'
  echo 'message(STATUS "the hook ran")' > hook.cmake
  echo "{\"version\": 3, \"configurePresets\": [{\"name\": \"p\", \"binaryDir\": \"preset\",
    \"cacheVariables\": {\"CMAKE_$1\": \"$PWD/hook.cmake\"}}]}" > CMakePresets.json
  ok configure "-DCMAKE_$1=$PWD/hook.cmake"
  local how
  for how in '-S . -B b' '-S . -B b' '--preset p' "-S . -B c -DCMAKE_$1=\$PWD/hook.cmake"; do
    ok gencode run --for h100 -- sh -c "cmake $how"
    same "$(grep -c 'the hook ran' log)" 1
  done
}

test_a_folder_keeps_the_catalog_and_no_other_option() {
  use_cuda
  project <<< 'project(p CUDA)
    add_library(k STATIC k.cu)'
  printf 'tag,compute_capability\nours,9.0\n' > gpus.csv
  ok gencode run --for 'ours a100 l4' --catalog gpus.csv --minimal --suffix none -- cmake -S . -B b
  touch CMakeLists.txt
  ok build
  holds b/libk.a '80-real 90-real'
  ok gencode run --for 'h100 a100 l4' -- sh -c 'cmake -S . -B b && cmake --build b'
  holds b/libk.a '80-real 89-real 90a-real'
  ok gencode run --for b200 --force -- cmake --build b --clean-first
  holds b/libk.a 100a-real
}

test_torch_gets_the_list_for_its_own_nvcc() {
  use_cuda 12.8
  export CUDA_HOME=$CUDA
  use_cuda 13.0
  unset CUDACXX
  PATH=$CUDA/bin:$PATH ok gencode run --for b300 -- sh -c 'echo "$TORCH_CUDA_ARCH_LIST $CUDAARCHS"'
  prints '10.0 103a-real'
  ok gencode run --for thor -- true
  says 'Torch refuses 10.1' --force
  ok gencode run --for 'thor rtx-5090' --force -- printenv TORCH_CUDA_ARCH_LIST
  prints 7.5
  never_says refuses
  # The user's list stays if it serves, unless this PyTorch lists the archs of ours.
  local print=(gencode run --for h100 -- printenv TORCH_CUDA_ARCH_LIST)
  TORCH_CUDA_ARCH_LIST=8.6+PTX ok "${print[@]}"
  prints 8.6+PTX
  TORCH_CUDA_ARCH_LIST=8.6 ok "${print[@]}"
  prints 9.0a
  echo "supported_arches = ['8.6', '9.0', '9.0a']" | install -D /dev/stdin env/lib/python3.12/site-packages/torch/utils/cpp_extension.py
  VIRTUAL_ENV=$PWD/env TORCH_CUDA_ARCH_LIST=8.6+PTX ok "${print[@]}"
  prints 9.0a
}
