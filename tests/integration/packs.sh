# shellcheck shell=bash disable=SC2016
# gencode check opens what people ship, and the reader is there when it is needed.

test_formats() { # 3.22 4.4
  need tar zstd
  use_cmake "$1"
  use_cuda
  kernel k.cu plain
  mkdir -p root/usr/lib image/blobs/sha256 scratch
  compile root/usr/lib/k.o k.cu a100
  ln -s /usr/lib root/lib
  ln -s k.o root/usr/lib/link.o
  ln root/usr/lib/k.o root/usr/lib/hard.o
  local format
  for format in tar tar.gz tar.xz tar.bz2 tar.zst; do tar -caf k.$format -C root .; done
  cmake -E tar cf k.conda --format=zip k.tar.zst
  cp k.tar.gz image/blobs/sha256/0123abcd
  echo '{}' > image/index.json
  tar -cf saved.tar -C image .
  ar rcT thin.a root/usr/lib/k.o
  for format in k.tar* k.conda image saved.tar thin.a; do
    TMPDIR=$PWD/scratch ok gencode check "$format" --for a100
    TMPDIR=$PWD/scratch exits 1 gencode check "$format" --for h100
    says none
  done
  ok gencode check saved.tar --json
  same "$(json out files 0 path)" saved.tar/blobs/sha256/0123abcd/usr/lib/hard.o
  same "$(ls scratch)" ''
}

test_nothing_is_written_outside() {
  need tar
  mkdir -p outside scratch real/door
  touch real/door/file
  ln -s "$PWD/outside" door
  tar -cf through.tar door
  tar -rf through.tar -C real door/file
  tar -cPf absolute.tar --transform "s|.*|$PWD/outside/file|" real/door/file
  tar -cPf up.tar --transform 's|.*|../../../../outside/file|' real/door/file
  local pack
  for pack in through absolute up; do
    TMPDIR=$PWD/scratch exits 1 gencode check $pack.tar
    says 'lead out of it'
  done
  tar -cf 0.tar real
  for pack in 1 2 3 4; do tar -cf $pack.tar $((pack - 1)).tar; done
  TMPDIR=$PWD/scratch exits 1 gencode check 4.tar
  says 'nested more than 4 deep'
  truncate -s 2G zeros
  tar -cSzf bomb.tgz zeros
  TMPDIR=$PWD/scratch exits 1 gencode check bomb.tgz
  says 'past a cap'
  same "$(find outside scratch -mindepth 1)" ''
}

test_built_install_needs_no_compiler() {
  use_cuda
  kernel k.cu plain
  compile k.o k.cu a100
  mkdir bare
  ln -s "$(command -v cmake)" bare
  ok env PATH="$PWD/bare" CUDACXX= "$PREFIX/bin/gencode" check k.o --for a100
  exits 1 env PATH="$PWD/bare" CUDACXX= XDG_CACHE_HOME="$PWD/cache" "$SOURCE/bin/gencode" check k.o
  says 'needs a C++17 compiler'
}

test_built_on_first_use() {
  use_cuda
  kernel k.cu plain
  compile k.o k.cu a100
  cp -R "$PREFIX" shared
  rm -r shared/share/gencode/programs
  local before job jobs=()
  before=$(find shared -printf '%p %T@\n')
  export XDG_CACHE_HOME=$PWD/cache
  for job in 1 2 3; do
    shared/bin/gencode check k.o --for a100 > log$job &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job"; done
  same "$(find shared -printf '%p %T@\n')" "$before"
  same "$(find cache -name 'reader*' ! -name '*.lock' | wc -l)" 1
}
