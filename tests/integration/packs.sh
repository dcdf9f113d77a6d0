# shellcheck shell=bash disable=SC2016
# gencode check opens what people ship, and the program is there when it is needed.

test_formats() { # 3.22 full: 4.4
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
    TMPDIR=$PWD/scratch exits 1 gencode check "$format" --for h100 --json
    same "$(verdict)" none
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
    says 'holds no file with CUDA code'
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
  ok env -i PATH=/nowhere "$PREFIX/bin/gencode" check k.o --for a100
  ok env -i "$PREFIX/bin/gencode" check k.o --for 'ampere no-tegra'
  exits 1 env PATH=/nowhere "$PREFIX/bin/gencode" check k.o --for ampere
  says CMake capability
  mkdir bare
  ln -s "$(command -v cmake)" bare
  exits 1 env PATH="$PWD/bare" CUDACXX= XDG_CACHE_HOME="$PWD/cache" "$SOURCE/bin/gencode" check k.o
  says 'needs a C++17 compiler'
}

test_built_on_first_use() {
  need aarch64-linux-gnu-g++
  use_cuda
  kernel k.cu plain
  compile k.o k.cu a100
  unbuilt_install shared
  reuse_objects
  local before job jobs=()
  before=$(find shared -printf '%p %T@\n')
  # They are for this machine, whatever CXX says.
  export XDG_CACHE_HOME=$PWD/cache CXX=aarch64-linux-gnu-g++
  for job in 1 2 3; do
    shared/bin/gencode check k.o --for a100 > log$job &
    jobs+=($!)
  done
  for job in "${jobs[@]}"; do wait "$job"; done
  same "$(find shared -printf '%p %T@\n')" "$before"
  same "$(find cache -type f -name gencode | wc -l)" 1
  exits 1 shared/bin/gencode run --for a100 -- "$CUDACXX" -arch=sm_90 -c k.cu
  says 'nvcc compiled 1 source'
}

test_what_cannot_be_read_is_named() {
  need zip tar
  use_cuda
  library good/liba.so h100
  echo 'INPUT(liba.so)' > good/libscript.so
  seq 1000 | gzip > good/table.csv.gz
  seq 1000 | xz > good/table.csv.xz
  ok gencode check good --for h100
  never_says table libscript
  cp good/liba.so libb.so
  zip -q0 crc.whl libb.so
  printf x | dd of=crc.whl bs=1 seek=5000 conv=notrunc 2> /dev/null
  tar -cf - libb.so | dd of=cut.tar bs=1024 count=4 iflag=fullblock 2> /dev/null || true
  gzip < libb.so | head -c -6 > libcut.so.gz
  zip -q - libb.so | head -c -100 > headless.zip
  touch libempty.so
  echo '<!DOCTYPE html>' > page.whl
  printf 'version https://git-lfs.github.com/spec/v1\n' > libpointer.so
  local bad
  for bad in crc.whl cut.tar libcut.so.gz headless.zip libempty.so page.whl libpointer.so; do
    cp $bad good
    exits 1 gencode check good --for h100 --json
    same "$(json out errors 0 path | cut -d/ -f1,2)" good/$bad
    rm good/$bad
  done
}

test_a_folder_that_may_not_be_entered() {
  use_cuda
  library top/liba.so h100
  library top/closed/libb.so h100
  chmod 000 top/closed
  trap 'chmod 755 top/closed 2> /dev/null || true' EXIT
  local unprivileged=()
  if [ "$(id -u)" = 0 ]; then unprivileged=(setpriv '--bounding-set=-dac_override,-dac_read_search'); fi
  exits 1 "${unprivileged[@]}" gencode check top --for h100
  says top/closed
  chmod 755 top/closed
}

test_a_large_member_needs_room() {
  use_cuda
  library lib.so h100
  truncate -s 130M lib.so
  tar --zstd -cf big.tar.zst lib.so
  ok gencode check big.tar.zst --for h100
  # A limit on the size of files stands in for a full disk.
  exits 1 bash -c 'trap "" XFSZ; ulimit -f 1000; gencode check big.tar.zst --for h100'
  says big.tar.zst/lib.so TMPDIR
}

test_names_owners_and_modes_play_no_part() {
  need zip tar
  use_cuda
  library données/libé.so a100
  LC_ALL=C.UTF-8 tar --format=pax --owner=12345 --mode=000 -cf k.tar données
  LC_ALL=C.UTF-8 zip -qr k.zip données
  xz -k données/libé.so
  local file
  for file in k.tar k.zip données/libé.so.xz; do
    LC_ALL=C ok gencode check $file --for a100
    says données/libé.so
    LC_ALL=C exits 1 gencode check $file --for h100
  done
}

test_many_files_make_one_table() {
  use_cuda
  library lib/site-packages/p/libodd.so a100
  library lib/lib0.so 'a100 h100'
  local index
  for index in {1..12}; do cp lib/lib0.so "lib/libz$index.so"; done
  exits 1 gencode check lib --for 'a100 h100'
  says 'another build'
  never_says 'add '
  same "$(grep -c ' 80 *90a$' out) $(grep -c 'libodd.so *80 *NONE$' out) $(wc -l < out)" '13 1 18'
  ok gencode check lib/lib0.so --for a100 --sizes --json
  same "$(json out files 0 sizes unused)" "$(json out files 0 sizes images 1 bytes)"
  exits 1 gencode check lib --for 'all-major t4 thor' --sizes
  says unused
  fits_the_screen
}

test_ends_on_a_signal() {
  mkdir slow scratch
  printf '#!/bin/sh\ntouch started\nexec sleep 60\n' > slow/cmake
  chmod +x slow/cmake
  PATH=$PWD/slow:$PATH TMPDIR=$PWD/scratch gencode run --for h100 -- true &
  until [ -f started ]; do sleep 0.1; done
  kill $!
  exits 143 wait $!
  same "$(ls scratch)" ''
}
