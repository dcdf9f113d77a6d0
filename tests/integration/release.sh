# shellcheck shell=bash disable=SC2016,SC2153
# What tools/release writes, as its user gets it.

# The samples that every target must read: a library in each kind of archive, and a venv.
release_samples() {
  library données/libé.so h100 --compress-mode=size
  library données/libfast.so h100 --compress-mode=speed
  local format
  for format in gz xz bz2 zst; do LC_ALL=C.UTF-8 tar --format=pax -caf k.tar.$format données; done
  tar --format=gnu -cf k.tar données
  LC_ALL=C.UTF-8 zip -qr k.zip données
  LC_ALL=C.UTF-8 cmake -E tar cf k.7z --format=7zip données
}

# release_works <command>...: that is gencode, alone on a machine with a stand-in driver.
release_works() {
  ok "$@" --version
  says "gencode $(cat "$SOURCE/data/version.txt")"
  local file
  for file in données k.tar k.tar.{gz,xz,bz2,zst} k.zip k.7z; do
    ok "$@" check "$file" --for 'NVIDIA H100 PCIe' --json
    same "$(verdict) $(json out files 1 kernels)" 'sass 1'
    [[ $(json out files 1 path) == *données/libé.so ]] || fail "$file: $(cat out)"
  done
  FAKE_GPUS='8.9 NVIDIA L4' ok "$@" detect --json
  same "$(json out gpus 0 name)" 'NVIDIA L4'
  FAKE_INIT=hang GENCODE_DETECT_TIMEOUT=1 exits 1 "$@" detect --json
  same "$(json out status)" timeout
  FAKE_GPUS='8.9 NVIDIA L4' exits 1 "$@" doctor données --json
  # (The samples are for x86-64.)
  if [[ $* == *aarch64 ]]; then says wrong-cpu; else says no-image; fi
  exits 1 "$@" flags h100
  [ "$(wc -l < err)" -le 2 ]
  exits 1 "$@" check données --for hopper+
  [ "$(wc -l < err)" -le 2 ]
}

release_on_linux() {
  local gcc=$TOOLS/gcc-$1 program=dist/gencode-linux-$1
  local root=$gcc/$1-conda-linux-gnu/sysroot
  readelf -d "$program" > log
  never_says RPATH RUNPATH stdc++ gcc_s archive
  mkdir driver
  "$gcc/bin/$1-conda-linux-gnu-g++" -std=c++17 -shared -fPIC -static-libstdc++ -static-libgcc \
    "$SOURCE/tests/driver/driver.cpp" -o driver/libcuda.so.1
  # This is a real glibc 2.17.
  release_works "qemu-$1" -L "$root" -E "LD_LIBRARY_PATH=$root/lib64:$PWD/driver" "$program"
}

release_on_x86_64() {
  release_on_linux x86_64
  ok env -i dist/gencode-linux-x86_64 check k.zip --for h100
  FAKE_GPUS='8.9 L' exits 1 dist/gencode-linux-x86_64 doctor -- env LD_PRELOAD="$PWD/données/libé.so" true
  says libé.so
  fresh_venv
  ok pip install dist/gencode_doctor-*.whl
  cp données/libé.so "$VENV/lib/python3.9/site-packages/ops.so"
  exits 1 env -i "$VENV/bin/gencode-doctor" --for rtx-5090
  says ops.so
  rm "$VENV/lib/python3.9/site-packages/ops.so"
  ok pip install dist/gencode_cuda-*-py3-none-manylinux_2_17_x86_64.whl
  ls "$VENV/lib/python3.9/site-packages/gencode/share/doc/gencode/licences/libarchive.txt"
  the_wheel_works
}

# other_python <platform> <version>: conda-forge's Python for that, in $TOOLS/python-<platform>.
other_python() {
  # shellcheck source=tools/fetch.bash
  GENCODE_TOOLS=$TOOLS source "$SOURCE/tools/fetch.bash"
  CONDA_OVERRIDE_GLIBC=2.28 fetch "python-$1" "--platform=$1" "python=$2"
}

release_on_aarch64() {
  release_on_linux aarch64
  other_python linux-aarch64 3.13
  export QEMU_LD_PREFIX=$TOOLS/gcc-aarch64/aarch64-conda-linux-gnu/sysroot
  ok qemu-aarch64 "$TOOLS/python-linux-aarch64/bin/python3.13" -m pip install --no-index --no-deps --prefix site dist/*.whl
  exits 1 qemu-aarch64 site/bin/gencode-doctor données --for rtx-5090
  says libé.so
  ok qemu-aarch64 site/lib/python3.13/site-packages/gencode/bin/gencode flags thor --cuda 13.0 --format cmake
  prints 110a-real
}

# Under wine, Python can write to a pipe, but not to a file.
piped_wine() { wine "$@" < /dev/null 2>&1 | cat; }

release_on_windows() {
  use_wine
  x86_64-w64-mingw32-objdump -p dist/gencode-windows-x86_64.exe | awk '/DLL Name/ { print tolower($3) }' | sort > out
  prints "$(printf '%s.dll\n' advapi32 kernel32 msvcrt shell32)"
  mingw -shared "$SOURCE/tests/driver/driver.cpp" -o "$WINEPREFIX/drive_c/windows/system32/nvcuda.dll"
  release_works wine dist/gencode-windows-x86_64.exe
  other_python win-64 3.11
  ok piped_wine "$TOOLS/python-win-64/python.exe" -m venv 'mön venv'
  ok piped_wine 'mön venv/Scripts/python.exe' -m pip install --no-index --no-deps dist/*.whl
  windows_library 'mön venv/Lib/site-packages/ops.pyd' h100
  exits 1 wine 'mön venv/Scripts/gencode-doctor.exe' --for rtx-5090
  says ops.pyd
  exits 1 piped_wine 'mön venv/Scripts/gencode.exe' doctor --for rtx-5090
  says ops.pyd
  # As by a double click: in a console of its own, which waits for a key.
  mkdir app
  cp dist/gencode-windows-x86_64.exe 'mön venv/Lib/site-packages/ops.pyd' app
  FAKE_GPUS='12.0 NVIDIA GeForce RTX 5090' timeout 60 script -qc 'wine app/gencode-windows-x86_64.exe' screen \
    > /dev/null < <(while sleep 1 && printf '\r'; do :; done)
  sed 's/\x1b\[[?0-9]*[A-Za-z]//g' screen > log
  says ops.pyd Enter
  stop_wine
}

test_target() { # full: linux-x86_64 linux-aarch64 windows-x86_64
  need dpkg-source apt-get make zip zstd
  case $1 in
    linux-*) need "qemu-${1#linux-}" ;;
    *) need wine script x86_64-w64-mingw32-g++-posix ;;
  esac
  [ -x "$TOOLS/python/bin/python" ] || skip 'micromamba, mamba or conda'
  use_cuda 12.9
  use_cuda 13.0
  # shellcheck source=tests/integration/wheel.sh
  source "$SOURCE/tests/integration/wheel.sh"
  GENCODE_TOOLS=$TOOLS ok "$SOURCE/tools/release" dist "$1"
  (cd dist && sha256sum --quiet --check SHA256SUMS)
  ls dist/licences/{libarchive,libzstd,lz4,xz-utils,bzip2,zlib,nlohmann-json,cli11}.txt
  [ "$(cat dist/gencode-"$1"* | wc -c)" -le 5000000 ]
  release_samples
  local system=${1#linux-}
  "release_on_${system%-*}"
}
