# shellcheck shell=bash disable=SC2016
# Container images and the loader, each against the real thing.

# image <folder> <environment, as JSON> <layer>...: as docker save lays it out.
image() {
  local layer names=()
  for layer in "${@:3}"; do
    install -D "$layer" "$1/$layer.d/layer.tar"
    names+=("\"$layer.d/layer.tar\"")
  done
  echo "{\"architecture\": \"amd64\", \"config\": {\"Env\": [$2]}}" > "$1/config.json"
  echo "[{\"Config\": \"config.json\", \"Layers\": [$(IFS=, && echo "${names[*]}")]}]" > "$1/manifest.json"
}

# The paths and images in the last JSON, without the operand's name.
contents() { sed -n 's/^ *"path": "[^/]*\(.*\)",$/\1/p; s/^ *"\([0-9]*-real\)",\?$/\1/p' out | paste - - | sort; }

test_layers_agree_with_tar() {
  need tar
  use_cuda
  kernel k.cu plain
  local names=(a b c) archs=(75 80 86 90) round layer path
  for layer in "${archs[@]}"; do compile "$layer.fatbin" k.cu "$layer-real" -fatbin; done
  RANDOM=1
  for round in {1..25}; do
    rm -rf image root ./*.tar
    mkdir root
    for layer in 0 1 2 3; do
      rm -rf staged && mkdir staged
      cp 75.fatbin staged/always
      for _ in 1 2 3 4; do
        path=${names[RANDOM % 3]}
        while ((RANDOM % 2)); do path+=/${names[RANDOM % 3]}; done
        if [ -e "staged/$path" ] || ! mkdir -p "staged/$(dirname "$path")" 2> err; then continue; fi
        case $((RANDOM % 5)) in
          0) touch "staged/$(dirname "$path")/.wh.${path##*/}" ;;
          1) mkdir "staged/$path" && touch "staged/$path/.wh..wh..opq" ;;
          *) cp "${archs[layer]}.fatbin" "staged/$path" ;;
        esac
      done
      tar -C staged -caf "$layer.tar" .
      # What a container engine does: the whiteouts, then tar, where a file and a folder replace each other.
      while read -r path; do
        case $path in
          */.wh..wh..opq) rm -rf "root/${path%/*}" ;;
          */.wh.*) rm -rf "root/${path/.wh./}" ;;
          *) if [ -f "staged/$path" ] || [ -f "root/$path" ]; then rm -rf "root/$path"; fi ;;
        esac
      done < <(cd staged && find . -mindepth 1)
      tar -C root --exclude='.wh.*' -xf "$layer.tar"
    done
    image image '' {0..3}.tar
    ok gencode check root --json
    contents > wanted
    [ -s wanted ]
    tar -C image -cf saved.tar .
    for path in image saved.tar; do
      ok gencode check $path --json
      contents | diff - wanted || fail "round $round"
    done
  done
}

test_an_image_is_judged_from_inside() {
  need tar
  use_cuda 13.0
  local site=opt/venv/lib/python3.12/site-packages
  library one/$site/ops/_C.so a100
  library two/$site/ops/_C.so h100
  mkdir -p one/opt/venv/bin one/$site/ops-1.dist-info one/etc
  echo 'version = 3.12.1' > one/opt/venv/pyvenv.cfg
  touch one/opt/venv/bin/python
  echo ops/_C.so,, > one/$site/ops-1.dist-info/RECORD
  echo '{"url": "file:///src", "dir_info": {}}' > one/$site/ops-1.dist-info/direct_url.json
  # On the host, this leads to a library that would fail.
  ln -s "$PWD/one/$site/ops/_C.so" two/$site/ops/link.so
  tar -C one -czf 1.tar .
  tar -C two -cf 2.tar .
  image old '"PATH=/opt/venv/bin"' 1.tar
  image new '"PATH=/opt/venv/bin"' 1.tar 2.tar
  exits 1 gencode doctor old --for h100
  says 'Make the image again'
  never_says 'gencode run'
  exits 1 gencode doctor new --for a100
  ok gencode doctor new --for h100
  ok gencode check new --for h100
  rm new/2.tar.d/layer.tar
  exits 1 gencode doctor new --for h100 --json
  says unreadable
  local many=()
  for _ in {0..500}; do many+=('"1.tar.d/layer.tar"'); done
  echo "[{\"Config\": \"config.json\", \"Layers\": [$(IFS=, && echo "${many[*]}")]}]" > old/manifest.json
  exits 1 gencode check old
  says 'past a cap'
}

answer() { json out gpus "${1:-0}" verdict; }

test_each_tools_layout_and_each_platform() {
  need tar gzip
  use_cuda 12.8
  library amd64/opt/libk.so h100
  library arm64/opt/libk.so 'h100 dgx-spark 12.0'
  printf '\267' | dd of=arm64/opt/libk.so bs=1 seek=18 conv=notrunc status=none
  mkdir -p oci/blobs/sha256 skopeo crane
  echo '{}' > oci/oci-layout
  put() {
    cat > blob
    local hash
    hash=$(sha256sum < blob | cut -c-64)
    mv blob "oci/blobs/sha256/$hash"
    echo "\"digest\": \"sha256:$hash\""
  }
  local cpu list='' name
  for cpu in arm64 amd64; do
    echo "{\"config\": {$(echo "{\"architecture\": \"$cpu\"}" | put)},
      \"layers\": [{$(tar -C $cpu -cf - . | put)}, {$(head -c 1024 /dev/zero | put)}]}" > manifest.json
    list+="{$(put < manifest.json)},"
  done
  echo "{\"manifests\": [${list%,}]}" > oci/index.json
  exits 1 gencode doctor oci --for 'rtx-5090 dgx-spark' --json
  same "$(answer 0) $(answer 1)" 'fails runs'
  exits 1 gencode check oci --for 'rtx-5090 dgx-spark'
  ok gencode check oci --for 'h100 dgx-spark'

  cp manifest.json oci/blobs/sha256/* skopeo
  echo 'Directory Transport Version: 1.1' > skopeo/version
  name=sha256:$(printf '%064d' 0)
  echo '{"config": {"Env": ["CUDA_FORCE_PTX_JIT=1"]}}' > "crane/$name"
  tar -C amd64 -czf crane/a.tar.gz .
  head -c 1024 /dev/zero | gzip > crane/b.tar.gz
  echo "[{\"Config\": \"$name\", \"Layers\": [\"a.tar.gz\", \"b.tar.gz\"]}]" > crane/manifest.json
  for name in skopeo crane; do tar -C $name -cf $name.tar .; done
  for name in skopeo skopeo.tar; do
    ok gencode doctor $name --for h100 --json
    same "$(answer)" runs
  done
  for name in crane crane.tar; do
    exits 1 gencode doctor $name --for h100 --json
    says jit-variable
  done
  echo '{}' > oci/index.json
  exits 1 gencode doctor oci --for h100 --json
  same "$(answer)" unknown
}

test_all_of_an_image_is_looked_at() {
  need tar
  use_cuda 13.0
  library ops.so a100
  local site
  judged() {
    tar -C root -cf 1.tar .
    image image '' 1.tar
    sed -i 's/"Env"/"User": "app", &/' image/config.json
    exits "$1" gencode doctor image --json "${@:3}"
    same "$(answer)" "$2"
  }
  for site in home/app/.local/lib/python3.10/site-packages usr/local/lib/python3.11/dist-packages; do
    rm -rf root
    mkdir -p root/{etc,usr/bin,$site/{ops,ops-1.dist-info}}
    echo 'app:x:1000:1000::/home/app:/bin/sh' > root/etc/passwd
    cp /bin/true root/usr/bin/python3.10
    ln -s python3.10 root/usr/bin/python3
    cp ops.so root/$site/ops
    echo ops/ops.so,, > root/$site/ops-1.dist-info/RECORD
    judged 1 fails --for h100
  done
  install -D /dev/null root/usr/lib/tool/tests/empty.exe
  compile root/usr/lib/tool/tests/k.cubin library.cu t4 -cubin
  judged 0 runs --for a100
  judged 1 fails --for a100 --driver 535
  install -D /dev/null root/usr/local/cuda/compat/libcuda.so.580.65.06
  judged 1 unknown --for a100 --driver 535
  judged 0 unknown --for a100 --driver 535 --allow-unknown
}

# Libraries of one name lie in several folders, and find each other by every means that ld.so has.
test_the_loader_agrees_with_ldd() {
  need ld ldd
  cc -x c -c /dev/null -o empty.o
  local folders=(x y z) round folder index other words path
  mkdir stubs
  for index in 1 2 3 4; do ld -shared empty.o -soname "lib$index.so" -o "stubs/lib$index.so"; done
  RANDOM=1
  for round in {1..40}; do
    for folder in "${folders[@]}"; do
      mkdir -p "$round/$folder"
      for index in 0 1 2 3 4; do
        if ((index > 0 && RANDOM % 3 == 0)); then continue; fi
        words=(--disable-new-dtags)
        if ((RANDOM % 2)); then words=(--enable-new-dtags); fi
        case $((RANDOM % 4)) in
          0) words+=(-rpath '$ORIGIN') ;;
          1) words+=(-rpath "\${ORIGIN}/../${folders[RANDOM % 3]}:$PWD/$round/${folders[RANDOM % 3]}") ;;
          2) words+=(-rpath "$PWD/$round/${folders[RANDOM % 3]}") ;;
        esac
        for other in 1 2 3 4; do
          if ((other != index && RANDOM % 2)); then words+=("stubs/lib$other.so"); fi
        done
        ld -shared empty.o -soname "lib$index.so" "${words[@]}" -o "$round/$folder/lib$index.so"
      done
      if [ ! -e "$round/$folder/lib4.so" ] && [ -e "$round/x/lib4.so" ]; then ln -s ../x/lib4.so "$round/$folder"; fi
    done
    for folder in "${folders[@]}"; do
      path=''
      if ((RANDOM % 2)); then path=$PWD/$round/${folders[RANDOM % 3]}; fi
      LD_LIBRARY_PATH=$path ldd "$PWD/$round/$folder/lib0.so" > said
      printf '%s|%s|%s\n' "$PWD/$round/$folder/lib0.so" ":$path" \
        "$(sed -n 's/.* => not found/missing/p; s/.* => \(.*\) (0x.*/\1/p' said | paste -sd'|')" >> loads.txt
    done
  done
  "$BUILD/tests/cpp/cpp_tests" loads
}
