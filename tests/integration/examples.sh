# shellcheck shell=bash disable=SC2016
# The examples, as users build them.

test_basic() { # 12.8+101a full: 12.9+101a 13.0+110a 13.2+110a
  use_whole_headers
  use_cuda "$1"
  ok cmake -S "$SOURCE/examples/basic" -B b '-DGENCODE_FOR=jetson-agx-thor;h100'
  ok build
  holds b/basic "90a-real $2-real"
}

test_kernels() { # full: 12.8 12.9 13.2
  use_whole_headers
  use_cuda "$1"
  use_cuobjdump
  ok cmake -S "$SOURCE/examples/kernels" -B b -DTILE_VERIFY=ON
  ok build
  local tmem=tcgen05 scaled=block-scaled case major minor name
  # CUDA 12.8 has no sm_103 and no sm_121.
  if [ "$1" = 12.8 ]; then tmem=baseline scaled=baseline; fi
  for case in '7 5 none' '8 9 baseline' '9 0 wgmma' '10 0 tcgen05' '10 1 tcgen05' '11 0 tcgen05' \
    "10 3 $tmem" '12 0 block-scaled' "12 1 $scaled" '13 0 none'; do
    read -r major minor name <<< "$case"
    ok b/tile_demo "$major" "$minor"
    prints "$name"
  done
}

test_detect() {
  use_whole_headers
  use_cuda
  FAKE_GPUS='12.1 NVIDIA GB10' ok cmake -S "$SOURCE/examples/detect" -B b
  says 'Found NVIDIA GB10 (12.1)'
  ok build
  holds b/libscale.a 121a-real
}

test_makefile() { # full:
  use_whole_headers
  need make
  use_cuda
  cp -R "$SOURCE"/examples/{basic,makefile} .
  refused make -C makefile GPUS=tor
  says '"tor" is not a device'
  ok make -C makefile GPUS=thor
  holds makefile/app "${THOR}a-real"
}

test_from_our_own_preset() { # full:
  use_whole_headers
  use_cuda
  use_cmake 3.28
  ok cmake -S "$SOURCE" -B b --preset jetson-agx-thor
  ok build
  holds b/examples/kernels/tile_demo "${THOR}a-real"
  ok cmake -S "$SOURCE" --list-presets
  [ "$(wc -l < out)" -le 24 ]
}
