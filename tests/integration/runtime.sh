# shellcheck shell=bash disable=SC2016
# Help at run time: Gencode::jit and why_not.

test_jit_equals_the_planner() {
  ok cmake -P "$SOURCE/tests/integration/jit_rule.cmake"
  ok c++ -std=c++17 -Wall -Wextra -Werror "-I$PREFIX/share/gencode/include" jit_rule.cpp -o jit_rule
  ok ./jit_rule
}

test_jit_on_real_nvrtc() { # 12.8+sm_101a+sm_120+sm_100 13.0+sm_110a+sm_121a+sm_103 full: 13.4+sm_110a+sm_121a+sm_107a
  # The newest comes without its header, which has not changed for what the example calls.
  local header=$TOOLS/nvrtc-13.0/targets/x86_64-linux/include library
  library=$(echo "$TOOLS/nvrtc-$1"/lib/libnvrtc.so.??)
  if [ ! -f "$library" ] || [ ! -f "$header/nvrtc.h" ]; then skip "NVRTC $1"; fi
  ok cmake -S "$SOURCE/examples/jit" -B b "-DNVRTC_INCLUDE_DIR=$header" "-DNVRTC_LIBRARY=$library"
  ok build
  local number expected
  for number in 70 75 80 86 87 88 89 90 100 101 103 107 110 120 121 130; do
    printf 'tag\tcompute_capability\ngpu\t%s\n' $number > gpu.tsv
    if ! expected=$(gencode flags gpu --cuda "$1" --catalog gpu.tsv 2> /dev/null); then
      exits 1 b/jit $((number / 10)) $((number % 10))
      continue
    fi
    LD_LIBRARY_PATH=${library%/*} ok b/jit $((number / 10)) $((number % 10))
    prints "${expected##*=}: NVRTC_SUCCESS"
    case $number in 110) says "$2:" ;; 121) says "$3:" ;; 107) says "$4:" ;; esac
  done
}

test_why_not() {
  use_cuda 13.0
  hopper_kernel h.cu
  cat > main.cpp << 'EOF'
#include "k.hpp"
#include <cstdio>
int main() {
  for (const std::string &text :
       {gencode::why_not(9, 0), gencode::why_not(7, 5), gencode::why_not(9, 0, 12080), gencode::why_not(12, 0, 13000),
        gencode::why_not(12, 0, 12080), gencode::why_not(7, 5, 13000), gencode::h::why_not(8, 0), gencode::t::why_not(10, 0)})
    std::printf("<%s>\n", text.c_str());
}
EOF
  selecting before-cuda << 'EOF'
add_executable(app main.cpp k.cu)
target_compile_options(app PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Werror>")
gencode_sources(app NAME h SOURCES h.cu REQUIRES wgmma)
gencode_sources(app NAME t SOURCES REQUIRES tcgen05)
gencode_header(app k.hpp)
EOF
  ok configure '-DGENCODE_FOR=a100+PTX h100'
  ok build
  ok b/app
  same "$(sed -n '1p;3p;4p' out | xargs)" '<> <> <>'
  same "$(sed -n 2p out)" "$(sed -n 6p out)"
  says 'capability 7.5, and this code was built for 80-real;80-virtual;90a-real. Rebuild it with GENCODE_FOR=7.5.'
  says 'for CUDA 12.8, is too old to read it. Update it to CUDA 13.0 (580)'
  says '90a-real. It is not written for this GPU' 'built for no GPU. Rebuild it with GENCODE_FOR=10.0'
}
