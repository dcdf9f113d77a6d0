# shellcheck shell=bash disable=SC2016
# gencode export, and the replacements of docs/migrating.md.

ggml='50-virtual? 61-virtual? 70-virtual? 75-virtual 80-virtual 86-real 89-real 90-virtual 120a-real? 121a-real?'

# on_toolkit <version>: includes archs.cmake as if that nvcc had been found.
on_toolkit() {
  echo 'cmake_minimum_required(VERSION 3.10)
    macro(enable_language)
    endmacro()
    macro(define_property)
    endmacro()
    include(archs.cmake)
    file(WRITE got "${CMAKE_CUDA_ARCHITECTURES}")' > pretend.cmake
  cmake -DCMAKE_CUDA_COMPILER_ID=NVIDIA "-DCMAKE_CUDA_COMPILER_VERSION=$1.99" -P pretend.cmake
}

test_agrees_with_flags_on_every_toolkit() { # 4 full: 14
  local items=(thor h100 'v100?' v100 b300 dgx-spark ampere+ '7.0+ no-tegra' 90a 100f-real '12.0a?' 8.6+PTX all-major 10.1 rubin)
  local options=('' '' --minimal --strict '--suffix f' '--ptx highest' '--requires wgmma' '--supports 8.0+' --ptx-only)
  local request more toolkit refusals=0
  RANDOM=1
  for _ in $(seq "$1"); do
    request="${items[RANDOM % ${#items[@]}]};${items[RANDOM % ${#items[@]}]}"
    read -ra more <<< "${options[RANDOM % ${#options[@]}]}"
    gencode export "$request" "${more[@]}" > archs.cmake 2> err || echo 'message(FATAL_ERROR)' > archs.cmake
    while read -r toolkit; do
      if gencode flags "$request" "${more[@]}" --cuda "$toolkit" --format cmake > wanted 2> err; then
        ok on_toolkit "$toolkit"
        same "$request on $toolkit: $(cat got)" "$request on $toolkit: $(cat wanted)"
      else
        refused on_toolkit "$toolkit"
        refusals=$((refusals + 1))
      fi
    done < <(sed -n '/^11\.8/,$s/\t.*//p' "$SOURCE/data/toolkits.tsv")
  done
  ((refusals > $1 * 10 / 14 && refusals < $1 * 150 / 14))
}

test_the_file() {
  local request
  for request in ampere+ "$ggml"; do
    gencode export "$request" > archs.cmake
    [ "$(wc -l < archs.cmake)" -le 40 ]
    (cd / && eval "$(sed -n '1s/^# //p' "$OLDPWD/archs.cmake")") | cmp - archs.cmake
  done
  gencode export b300 > b300.cmake
  (mkdir b300 && cd b300 && mv ../b300.cmake archs.cmake && ok on_toolkit 12.6 && says Warning b300 &&
    ok on_toolkit 13.0 && never_says Warning)
  ok on_toolkit 14.0
  says 'newer than this table'
  grep -q 121a-real got
  refused on_toolkit 11.7
  printf '# the lab\nh100\nl4\n' | gencode export - > archs.cmake
  same "$(head -n 1 archs.cmake)" "# gencode export 'h100;l4'"
  exits 1 gencode export h100 native
  says 'native cannot be exported'
  exits 1 gencode export h10O
  exits 1 gencode export h100 --cuda 13.0
  # A name in a refusal stays text.
  printf 'tag\tcompute_capability\n${x}"y@\t7.0\n' > own.tsv
  gencode export '${x}"y@' --catalog own.tsv > archs.cmake
  refused on_toolkit 13.0
  says '${x}"y@'
}

test_real_builds() { # 3.24+13.0 full: 3.22+12.9 4.4+12.8
  use_cmake "$1"
  use_cuda "$2"
  gencode export thor 'v100?' --compress > archs.cmake
  POLICIES=3.18 project <<< 'project(p NONE)
    include(archs.cmake)
    message(STATUS "archs=<${CMAKE_CUDA_ARCHITECTURES}>")
    add_library(k STATIC k.cu)'
  local planned
  planned=$(gencode flags thor 'v100?' --format cmake 2> err)
  ok configure
  ok configure
  selects "$planned"
  ok build
  holds b/libk.a "$planned"
  CUDAARCHS=90a-real ok cmake -S . -B c
  ok cmake -S . -B c
  selects 90a-real
  ok cmake -S . -B c -DCMAKE_CUDA_ARCHITECTURES=75
  CUDAARCHS=80 ok cmake -S . -B c
  selects 75
}

test_cmakes_default_is_no_choice() {
  use_cuda 13.0
  mkdir vendored
  gencode export h100 > vendored/archs.cmake
  project vendored <<< 'include(archs.cmake)
    add_library(k STATIC k.cu)'
  project <<< 'project(p CUDA)
    add_subdirectory(vendored)'
  ok configure
  ok build
  holds b/vendored/libk.a 90a-real
}

# What CMake's own module gives for <list> on CUDA 12.8.
findcuda_images() {
  echo 'set(CUDA_VERSION 12.8)
    include(FindCUDA/select_compute_arch)
    cuda_select_nvcc_arch_flags(flags ${list})
    file(WRITE flags "${flags}")' > original.cmake
  cmake "-Dlist=$1" -P original.cmake > /dev/null
  gencode flags "$(tr ';' ' ' < flags)" --cuda 12.8 --format cmake
}

test_the_rows_for_findcuda_agree_with_its_module() {
  local row original ours
  for row in 'Common|Common' '8.6+PTX|8.6+PTX' 'Ampere|8.0' 'Pascal+PTX|6.0 6.1+PTX' 'Maxwell+Tegra|5.3'; do
    IFS='|' read -r original ours <<< "$row"
    same "$(gencode flags "$ours" --cuda 12.8 --format cmake)" "$(findcuda_images "$original")"
  done
  ok gencode flags Common --cuda 13.0 --format cmake
  prints '75-real;80-real;86-real;86-virtual'
}

test_native_as_a_default_beside_the_file() {
  use_cuda 13.0
  use_cmake 4.4
  gencode export h100 > cuda_architectures.cmake
  {
    echo 'project(p NONE)'
    sed -n '/^option(OPS_NATIVE/,/^include/p' "$SOURCE/docs/libraries.md"
  } | project
  ok configure
  says 'CUDA architectures: native'
  ok configure -DOPS_NATIVE=OFF
  says 'CUDA architectures: 90a-real'
  CUDAARCHS=80-real ok cmake -S . -B c
  ok cmake -S . -B c
  says 'CUDA architectures: 80-real'
}

# Each row has a toolkit, the list that a project has for it, and the arguments that replace that.
test_replacements_lose_no_gpu() {
  local page=$SOURCE/docs/migrating.md rapids toolkit old request options more
  rapids=$(sed -n 's/.*gencode_add_fleet(rapids FOR \([^)]*\)).*/\1/p' "$page")
  grep -qF "$ggml" "$page"
  while IFS='|' read -r toolkit old request options; do
    read -ra more <<< "$options"
    ok gencode flags "$request" "${more[@]}" --cuda "$toolkit" --format cmake
    echo "$old|$(cat out)" >> replacements.txt
  done << EOF
12.6|70-real;75-real;80-real;86-real;90a-real;90-virtual|$rapids
12.8|70-real;75-real;80-real;86-real;90a-real;100-real;120a-real;120-virtual|$rapids
12.9|70-real;75-real;80-real;86-real;90a-real;100f-real;120a-real;120-real;120-virtual|$rapids
13.0|75-real;80-real;86-real;90a-real;100f-real;120a-real;120-real;120-virtual|$rapids
12.6|50-virtual;61-virtual;70-virtual;75-virtual;80-virtual;86-real;89-real;90-virtual|$ggml
12.8|50-virtual;61-virtual;70-virtual;75-virtual;80-virtual;86-real;89-real;90-virtual;120a-real|$ggml
13.0|75-virtual;80-virtual;86-real;89-real;90-virtual;120a-real;121a-real|$ggml
13.0|86-real;86-virtual;120a-real;120a-virtual|86;120|--supports 5.0+,12.0a+PTX,12.1a+PTX
13.0|75-real;80-real;90-real;120-real;120-virtual|75;80;90;120|--ptx highest
13.0|100f-real;110f-real|10.0 11.0 12.0|--supports 10.0f,11.0f --as-listed
12.8|100a-real;101a-real|10.0 11.0 12.0|--supports 10.0f,11.0f --as-listed
13.0|75-real;80-real;80-virtual|7.5 8.0 9.0|--supports 7.5,8.0+PTX --as-listed
12.6|50-real;60-real;70-real;75-real;80-real;86-real;89-real;90-real;90-virtual|all-major
12.6|50-real;52-real;53-real;60-real;61-real;62-real;70-real;72-real;75-real;80-real;86-real;87-real;89-real;90-real;90-virtual|all
12.6|80-real;86-real;80-virtual;86-virtual|Ampere
12.6|87-real|Ampere+Tegra
12.6|86-real;86-virtual|8.6+PTX
13.0|80-real;90a-real;120-real;120-virtual|8.0;9.0a;12.0+PTX
EOF
  "$BUILD/tests/cpp/cpp_tests" replacements
}
