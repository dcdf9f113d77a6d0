# shellcheck shell=bash disable=SC2016
# A library that takes Gencode, as a guest in someone else's build.

# The nvcc command of the parent's own source, and of a sibling's, without their paths.
outside() { grep -E '"command".*/(app|sibling)\.cu' "$1/compile_commands.json" | sed 's/.*nvcc//; s/ -x cu .*//; s/  */ /g'; }

# guest_and_parent <steps of the parent>: HOW says in which way the library gets its archs.
guest_and_parent() {
  mkdir -p lib sibling
  touch app.cu lib/lib.cu sibling/sibling.cu
  gencode export h100 > lib/archs.cmake
  cat > lib/CMakeLists.txt << 'END'
if(HOW STREQUAL "export")
  include(archs.cmake)
elseif(HOW STREQUAL "select")
  find_package(Gencode REQUIRED)
  gencode_select(DEFAULT h100)
  enable_language(CUDA)
else()
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES 90-real)
  endif()
  enable_language(CUDA)
endif()
add_library(lib lib.cu)
if(STOP)
  message(FATAL_ERROR "a dependency is missing")
endif()
END
  echo 'if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
      set(CMAKE_CUDA_ARCHITECTURES 86)
    endif()
    enable_language(CUDA)
    add_library(sibling sibling.cu)' > sibling/CMakeLists.txt
  local step
  {
    echo 'project(app NONE)'
    for step; do
      case $step in
        default) printf '%s\n' 'if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)' 'set(CMAKE_CUDA_ARCHITECTURES 89)' 'endif()' ;;
        enable) echo 'enable_language(CUDA)' ;;
        *) echo "add_subdirectory($step)" ;;
      esac
    done
    echo 'add_library(app app.cu)'
  } | project
}

# Whatever the order of the calls, the builder's variables and the number of configures, all outside
# the library is compiled as if that had set its archs by hand.
test_nothing_changes_outside() { # 3.22+2 4.4+2 full: 3.22+12 3.24+8 3.28+8 4.4+12
  use_cmake "$1"
  use_cuda 13.0
  local round how steps index other variable stop
  local variables=(A=1 A=1 CUDAARCHS=80-real CUDAFLAGS=-arch=sm_87) policies=(3.18 3.22)
  # CMake 3.22 itself refuses archs in both.
  if [ "$1" = 3.22 ]; then variables[3]=CUDAARCHS=75; fi
  RANDOM=${1//./}
  for round in $(seq "$2"); do
    steps=(lib default enable sibling)
    # The first round is the commonest order.
    for index in 3 2 1; do
      other=$((round == 1 ? index : RANDOM % (index + 1)))
      read -r "steps[$index]" "steps[$other]" <<< "${steps[other]} ${steps[index]}"
    done
    variable=${variables[RANDOM % 4]} stop=$((RANDOM % 2))
    POLICIES=${policies[RANDOM % 2]} guest_and_parent "${steps[@]}"
    rm -rf plain select export
    for index in 1 2 3; do
      for how in plain select export; do
        exits $((stop && index == 1)) env "$variable" cmake -S . -B $how -DHOW=$how -DSTOP=$((stop && index == 1)) \
          -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
        if ((stop && index == 1)); then continue; fi
        [ "$(outside $how | wc -l)" = 2 ]
        same "$how, ${steps[*]}, $variable: $(outside $how)" "$how, ${steps[*]}, $variable: $(outside plain)"
      done
    done
  done
}

test_a_parent_without_archs_gets_nvccs_default() { # 4.4 full: 3.22
  use_cmake "$1"
  use_cuda 13.0
  guest_and_parent lib enable
  kernel app.cu app
  kernel lib/lib.cu lib
  local how
  for how in select export; do
    ok cmake -S . -B $how -DHOW=$how
    ok cmake --build $how
    holds $how/libapp.a '75-real 75-virtual'
    holds $how/lib/liblib.a 90a-real
  done
}

test_the_builders_exact_items_stay() {
  use_cuda 13.0
  selecting before-cuda 'DEFAULT 7.5 8.0 ${OPTIONS}' < /dev/null
  local options list
  for options in 'PTX;highest' 'PTX;none' 'MINIMAL;SUFFIX;f'; do
    for list in 90a-real '80-virtual;90-real' '80-real;80-virtual;86-real'; do
      ok configure "-DOPTIONS=$options" "-DCMAKE_CUDA_ARCHITECTURES=$list"
      selects "$list"
    done
  done
  ok configure '-DOPTIONS=PTX;highest' '-DCMAKE_CUDA_ARCHITECTURES=75;80'
  selects '75-real;80-real;80-virtual'
  ok configure -DCMAKE_CUDA_ARCHITECTURES=
  selects '75-real;80-real;80-virtual'
  ok configure -DCMAKE_CUDA_ARCHITECTURES=90-real -DGENCODE_PTX=highest
  selects '90-real;90-virtual'
  TORCH_CUDA_ARCH_LIST=9.0a ok gencode flags --default 8.0 --ptx highest --format cmake
  prints 90a-real
}

test_a_display_card_outside_supports() {
  use_cuda 13.0
  selecting before-cuda 'SUPPORTS 8.0+' < /dev/null
  FAKE_GPUS=$'6.1 NVIDIA GeForce GTX 1080\n8.9 NVIDIA GeForce RTX 4090' ok configure
  selects 89-real
  same "$(json b/gencode.json left_out 0 capability)" 6.1
  ok gencode flags pascal 61 l4 --supports 8.0+ --format cmake
  prints 89-real
  exits 1 gencode flags gtx-1080 l4 --supports 6.0+
  exits 1 gencode flags gtx-1080 --supports 8.0+
  exits 1 gencode flags 77 l4 --supports 8.0+
}

test_the_builders_options() {
  use_cuda 13.0
  selecting before-cuda 'DEFAULT h100' <<< 'add_library(k STATIC k.cu)
    gencode_verify(k)
    set_property(TARGET k PROPERTY CUDA_ARCHITECTURES 75-real)'
  ok configure -LH
  says GENCODE_FOR:STRING= '// The GPUs to build for'
  never_says CMAKE_CUDA_ARCHITECTURES:
  refused build
  ok configure -DGENCODE_VERIFY=OFF
  ok build
  ok configure -DGENCODE_FOR=l4 -L
  says GENCODE_FOR:STRING=l4
  # As cmake-gui changes it.
  sed -i 's/^GENCODE_FOR:STRING=.*/GENCODE_FOR:STRING=t4/' b/CMakeCache.txt
  ok configure
  selects 75-real
  project <<< 'project(p NONE)
    if(NOT DEFINED GENCODE_FOR)
      set(GENCODE_FOR l4)
    endif()
    find_package(Gencode REQUIRED)
    gencode_select()'
  for _ in 1 2; do ok cmake -S . -B c; done
  same "$(json c/gencode.json architectures 0)" 89-real
}

test_a_remembered_request_can_be_forgotten() {
  use_cuda 13.0
  selecting before-cuda 'DEFAULT h100' < /dev/null
  GENCODE_FOR=l4 ok cmake -S . -B 'my build'
  ok cmake 'my build'
  selects 89-real
  ok eval "$(sed -n 's/.*To forget it: //p' log)"
  selects 90a-real
  # The next wheel is not the last one's.
  GENCODE_FOR=l4 ok configure -DSKBUILD_STATE=wheel
  ok configure
  selects 90a-real
}

test_presets_on_a_project_that_selects_print_one_plan() { # before-cuda after-cuda
  use_cuda 13.0
  selecting "$1" MINIMAL < /dev/null
  gencode presets h100 > CMakeUserPresets.json
  ok cmake --preset h100
  same "$(grep -E '^-- +h100' log | xargs)" '-- h100 9.0 90-real'
  never_says Warning
}

test_a_suffix_on_a_range_is_noted() {
  ok gencode flags blackwell+ --suffix f --cuda 13.0 --format json
  [[ $(json out notes 0) == *blackwell+* ]]
}
