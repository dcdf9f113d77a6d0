# shellcheck shell=bash disable=SC2016,SC2046
# gencode run gives the same verdict every time, and its advice works when it is followed.

# shellcheck source=tests/integration/python_packages.bash
source "$SOURCE/tests/integration/python_packages.bash"

# advised <status> <argument>...: the run fails, and the commands of its advice pass.
advised() {
  exits "$1" gencode run "${@:2}"
  sed -n '/^gencode: /,$s/^    \([a-z]\)/\1/p' log > commands
  [ -s commands ] || fail "no command in: $(cat log)"
  tac err | sed '/^gencode: /q' > log
  fits_the_screen
  find . -name '*.cu' -o -path '*/vendor/*' > inputs
  ok bash -e commands
  xargs -r -d '\n' ls < inputs > /dev/null
}

test_make() {
  need make
  use_cuda 13.0
  makefile "$(sass 80)"
  advised 1 --for h100 -- make
  holds k.o 90a-real
  advised 1 --for rtx-5090 -- make
  holds k.o 120a-real
  rm k.o
  makefile '-arch=compute_$(shell false)'
  advised 2 --for h100 -- make
  rm k.o
  makefile "$(sass 120a)"
  advised 1 --for h100 -- make
  rm k.o
  makefile "$(sass 90)"
  hopper_kernel k.cu
  advised 2 --for 9.0 -- make
  holds k.o 90a-real
}

# As under libtool, make's target is a stamp. The second source goes through nvcc -cuda.
test_make_that_does_not_look_at_its_objects() {
  need make
  use_cuda 13.0
  kernel a.cu first
  kernel b.cu second
  kernel vendor/v.cu third
  compile vendor/v.o vendor/v.cu 'a100 h100' -c -Xcompiler -fPIC
  printf '%s\n' 'liba.so: a.lo b.o' $'\tc++ -shared a.o b.o vendor/v.o -o $@' \
    'a.lo: a.cu' $'\t$(CUDACXX) -Xcompiler -fPIC '"$(sass 80) -c a.cu && touch a.lo" \
    'b.o: b.cu' $'\t$(CUDACXX) '"$(sass 80) -cuda b.cu -o b.ii && c++ -fPIC -c b.ii" > Makefile
  advised 1 --for h100 -- make
  ok gencode check liba.so --for h100
}

test_nothing_to_judge() {
  need make
  use_cuda 13.0
  printf 'all:\n' > Makefile
  advised 1 --for h100 -- make
  library old/libold.so a100
  makefile "$(sass 90)"
  ok gencode run --for h100 -- make
  says old/libold.so
  rm -r .gencode k.o
  touch .gencode
  exits 1 gencode run --for h100 -- make
  says 'cannot be written'
}

test_an_old_cache_is_named() {
  project <<< 'project(p NONE)
    if(BROKEN)
      message(FATAL_ERROR no)
    endif()'
  exits 1 gencode run --for h100 -- cmake -S . -B b -DBROKEN=ON
  never_says 'new build folder'
  exits 1 gencode run --for h100 -- cmake -S . -B b
  says 'new build folder'
}

test_cmake() {
  use_cuda 13.0
  project <<< 'project(p CUDA)
    add_custom_command(OUTPUT k.fatbin COMMAND "${CMAKE_CUDA_COMPILER}" -fatbin -arch=sm_100 ../k.cu)
    add_custom_target(images ALL DEPENDS k.fatbin)'
  advised 1 --for h100 -- sh -c 'cmake -S . -B b && cmake --build b'
  holds b/k.fatbin 90a-real
}

test_pip() {
  need zip
  use_cuda 13.0
  use_python env
  source_package ops "\"\$CUDACXX\" -shared -Xcompiler -fPIC -cudart none $(sass 80) k.cu -o _C.so"
  advised 1 --for h100 -- pip --python "$PYTHON" install ./ops
  holds env/lib/*/site-packages/ops/_C.so 90a-real
  # A ready-made wheel, and then the same as already satisfied.
  publish pypi ready 1 '' ready/_C.so=ops/_C.so
  for _ in 1 2; do
    exits 1 gencode run --for a100 -- pip --python "$PYTHON" install ready
    says ready/_C.so
  done
  ok gencode run --for h100 -- pip --python "$PYTHON" install ready
  echo ready > requirements.txt
  exits 1 gencode run --for a100 -- pip --python "$PYTHON" install -r requirements.txt
  says 'nothing to judge' ready/_C.so
  publish pypi pure 1 '' pure/k.cu=ops/k.cu
  for _ in 1 2; do ok gencode run --for a100 -- pip --python "$PYTHON" install pure; done
}

test_torch() {
  use_cuda 13.0
  export CUDA_HOME=$CUDA
  use_python env
  echo $'__version__ = "2.10.0"\ncuda = \'12.9\'' | install -D /dev/stdin env/lib/python3.9/site-packages/torch/version.py
  # As torch.utils.cpp_extension does, it refuses another major, and 10.1.
  source_package ops '"$CUDA_HOME/bin/nvcc" --version | grep "release 12" && [ "$TORCH_CUDA_ARCH_LIST" != 10.1 ] &&
    "$CUDA_HOME/bin/nvcc" -shared -Xcompiler -fPIC -cudart none -arch=sm_100 k.cu -o _C.so'
  exits 1 gencode run --for thor -- pip --python "$PYTHON" install ./ops
  says 'point CUDA_HOME at a toolkit of CUDA 12'
  use_cuda 12.9
  CUDA_HOME=$CUDA advised 1 --for thor -- pip --python "$PYTHON" install ./ops
  holds env/lib/*/site-packages/ops/_C.so 101a-real
}

test_no_gpu_code() {
  need make
  use_cuda
  echo 'int main() {}' > tool.cpp
  printf 'tool: tool.cpp\n\tc++ $< -o $@\nclean:\n\trm tool\n' > Makefile
  exits 1 gencode run --for h100 -- make
  advised 1 --for h100 -- make
  ok gencode run --for h100 -- make clean
  ok gencode run --for h100 -- printenv FORCE_CUDA
  prints 1
}

test_force_is_promised_only_where_it_works() {
  use_cuda 12.6
  kernel k.cu plain
  ok gencode run --for rtx-5090 -- "$CUDACXX" -arch=sm_80 -c k.cu
  never_says --force
  ok gencode run --for h100 -- "$CUDACXX" -arch=sm_80 -ptx k.cu
  never_says --force
  ok gencode run --for h100 -- "$CUDACXX" -arch=sm_80 -c k.cu
  says --force
  FAKE_GPUS='8.0 A' FAKE_VERSION=12020 exits 1 gencode run -- "$CUDACXX" -arch=sm_80 -ptx k.cu
  never_says --force
}

test_a_second_run_gets_the_first_verdict() { # 3 full: 6
  need make git
  use_cuda 13.0
  local archs=('$(NVCC_GENCODE)' '$(NVCC_GENCODE)' "$(sass 80)" "$(sass 90)" "$(sass 100f)") round name first statuses=''
  local links=('c++ -shared $^ -o $@' 'ar rc $@ $^' 'c++ -shared $^ -o ../distant-$(notdir $(CURDIR)).so && touch $@')
  RANDOM=3
  for round in $(seq "$1"); do
    mkdir "$round" && cd "$round" || return
    git init -q
    printf 'product: a.o b.o\n\t%s\n' "${links[round % 3]}" > Makefile
    for name in a b; do
      kernel $name.cu $name
      printf '%s.o: %s.cu\n\t$(CUDACXX) %s -Xcompiler -fPIC -c $<\n' $name $name "${archs[RANDOM % ${#archs[@]}]}" >> Makefile
    done
    first=0
    gencode run --for h100 -- make 2> err || first=$?
    statuses="$statuses$first"
    exits $first gencode run --for h100 -- make
    HOME=$PWD/other XDG_CACHE_HOME=$PWD/../other exits $first gencode run --for h100 -- make
    touch "$([ $((RANDOM % 2)) = 0 ] && echo a || echo b).cu"
    exits $first gencode run --for h100 -- make
    git status --porcelain --untracked-files=all > log
    never_says gencode
    cd ..
  done
  [[ $statuses == *0* && $statuses == *1* ]]
}

test_an_install_under_a_colon() {
  use_cuda
  kernel k.cu plain
  cp -R "$PREFIX" a:b
  ok a:b/bin/gencode run --for h100 --force -- "$CUDACXX" -arch=sm_80 -c k.cu
  holds k.o 90a-real
}

test_a_toolchain_files_hook_runs() {
  use_cuda
  project <<< 'project(p NONE)
    message(STATUS "archs=<${CMAKE_CUDA_ARCHITECTURES}>")
    project(q NONE)'
  echo 'message(STATUS "the hook ran")' > hook.cmake
  echo 'set(CMAKE_PROJECT_INCLUDE_BEFORE "${CMAKE_CURRENT_LIST_DIR}/hook.cmake" CACHE FILEPATH "")' > toolchain.cmake
  for _ in 1 2; do
    ok gencode run --for h100 -- cmake -S . -B b -DCMAKE_TOOLCHAIN_FILE="$PWD/toolchain.cmake"
    says 'the hook ran'
    selects 90
  done
}
