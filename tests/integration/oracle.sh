# shellcheck shell=bash disable=SC2016
# NVIDIA's own programs as the judge of ours. None of them needs a GPU.

# For each image that the toolkit builds and each GPU, nvprune keeps the image just when check says
# that it runs. data/nvprune.tsv has the exceptions.
test_nvprune_picks_what_check_passes() { # 13.2 full: 12.9
  need jq
  local nvprune=$TOOLS/nvprune/bin/nvprune arch image gpu
  [ -x "$nvprune" ] || skip nvprune
  use_cuda "$1"
  local nvcc=("$CUDACXX" -Wno-deprecated-gpu-targets)
  kernel k.cu plain
  mkdir images
  for arch in $("$CUDACXX" --help | grep -oE 'sm_[0-9]+[af]?' | cut -c4- | sort -u); do
    "${nvcc[@]}" -ptx -arch="compute_$arch" k.cu
    "${nvcc[@]}" -fatbin k.ptx -gencode="arch=compute_$arch,code=sm_$arch" -o "images/$arch-real"
    "${nvcc[@]}" -fatbin k.ptx -gencode="arch=compute_$arch,code=compute_$arch" -o "images/$arch-virtual"
  done
  exits 1 gencode check images --json --for '7.5 8.0 8.6 8.7 8.8 8.9 9.0 10.0 10.3 11.0 12.0 12.1'
  jq -r '.files[] | .path as $path | .gpus[] | [$path, .capability, .verdict] | @tsv' out > verdicts
  [ "$(wc -l < verdicts)" -gt 500 ]
  local verdict ours theirs
  while read -r image gpu verdict; do
    # From 9.0 on, the name with the suffix a stands for the GPU.
    arch=${gpu/./}
    if ((arch >= 90)); then arch+=a; fi
    cp "$image" in.fatbin
    "$nvprune" -arch "sm_$arch" in.fatbin -o out.fatbin 2> err
    # An empty fatbin is its header.
    theirs=drops
    if [ "$(stat -c %s out.fatbin)" -gt 16 ]; then theirs=keeps; fi
    case $verdict in sass | ptx) ours=keeps ;; none) ours=drops ;; *) ours=$verdict ;; esac
    if [ "$ours" != $theirs ]; then printf '%s\t%s\t%s\t%s\n' "${image##*/}" "$gpu" "$verdict" $theirs; fi
  done < verdicts | sort -u > differences
  ls images > built
  grep -wFf built "$SOURCE/tests/data/nvprune.tsv" | cut -f1-4 | sort | diff - differences
}

test_detection_with_a_real_driver_library() { # full:
  local driver=$TOOLS/cuda-compat/cuda-compat
  [ -e "$driver/libcuda.so.1" ] || skip cuda-compat-impl
  [ ! -e /dev/nvidiactl ] || skip 'a machine without a GPU'
  export LD_LIBRARY_PATH=$driver
  exits 1 gencode detect --json
  same "$(json out status) $(json out driver_version)" 'no-device 13.2'
  project <<< 'project(p NONE)
    find_package(Gencode REQUIRED)
    gencode_detect(gpu)
    file(WRITE found "${gpu_STATUS} ${gpu_DRIVER_VERSION}")'
  ok configure
  same "$(cat found)" 'no-device 13.2'
}
