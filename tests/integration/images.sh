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
  says 'Dockerfile: RUN FORCE_CUDA=1 gencode run'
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
