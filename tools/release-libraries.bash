# shellcheck shell=bash disable=SC2154
# Builds libarchive and the decoders as static libraries, from Debian's sources with their patches.
# Debian's and conda-forge's own builds would bring in nettle or OpenSSL. Sourced by tools/release.

# Unpacks the sources into $work/sources. apt gets lists of its own, so that this needs no root.
fetch_sources() (
  if [ -d "$work/sources" ]; then return; fi
  mkdir -p "$work"/{sources,apt/lists/partial,apt/archives/partial}
  cd "$work/sources" || return
  # shellcheck source=/dev/null
  source /etc/os-release
  apt-get update --print-uris |
    sed -En "s|^'(.*)/dists/($VERSION_CODENAME(-security)?)/InRelease'.*|deb-src \1 \2 main|p" > ../apt/sources.list
  local names=(libarchive libzstd lz4 xz-utils bzip2 zlib) name
  local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$work/apt/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$work/apt/lists" -o "Dir::Cache=$work/apt" -o APT::Sandbox::User=root)
  "${apt[@]}" update
  for name in "${names[@]}"; do
    # A mirror may list a security update before it has the source.
    if ! "${apt[@]}" source --download-only "$name" 2> /dev/null; then
      echo "warning: the newest $name cannot be fetched, so this release has that of $VERSION_CODENAME itself." >&2
      rm -f "$name"_*
      "${apt[@]}" source --download-only "$name/$VERSION_CODENAME" > /dev/null
    fi
    dpkg-source -q -x "$name"_*.dsc "$name" 2> /dev/null
  done
)

# build_libraries <prefix of the compiler> <Linux|Windows> <folder>: unless the folder has them.
# They are built anew after a month, for Debian's later patches.
build_libraries() (
  local stamp sources=$work/sources flags='-O2 -ffunction-sections -fdata-sections -DLZMA_API_STATIC'
  stamp="$(date +%Y-%m) $(cksum < "${BASH_SOURCE[0]}")"
  if [ "$(cat "$3/stamp" 2> /dev/null)" = "$stamp" ]; then return; fi
  fetch_sources
  rm -rf "$3"
  mkdir -p "$3"/{lib,include,licences,objects}
  cd "$3/objects" || return
  local prefix=$1 cc=$1gcc name options=()
  if [ "$2" = Windows ]; then cc+=-posix; fi
  archive() {
    # shellcheck disable=SC2086
    "$cc" $flags -c "${@:2}"
    "${prefix}ar" rcs "../lib/lib$1.a" ./*.o
    rm ./*.o
  }
  archive z -DHAVE_UNISTD_H "$sources"/zlib/{adler32,crc32,inflate,inffast,inftrees,zutil}.c
  echo 'void abort(void); void bz_internal_error(int code) { abort(); }' > error.c
  archive bz2 -DBZ_NO_STDIO error.c "$sources"/bzip2/{blocksort,huffman,crctable,randtable,compress,decompress,bzlib}.c
  archive lz4 "$sources"/lz4/lib/lz4.c
  archive zstd -DZSTD_DISABLE_ASM -DZSTD_LEGACY_SUPPORT=0 "$sources"/libzstd/lib/{common,decompress}/*.c
  # xz's own CMake project fails under Ninja, hence the list.
  local lzma=$sources/xz-utils/src/liblzma
  archive lzma -DNDEBUG -DHAVE_{STDBOOL_H,STDINT_H,INTTYPES_H,CHECK_{CRC32,CRC64,SHA256},DECODERS,LZIP_DECODER} \
    -DHAVE_DECODER_{LZMA1,LZMA2,DELTA,X86,ARM64} "-I$lzma"/{../common,api,common,check,lz,lzma,rangecoder,delta,simple} \
    "$lzma"/check/{check,crc{32,64}_{fast,table},sha256}.c "$lzma"/{lz/lz,lzma/lzma,lzma/lzma2}_decoder.c \
    "$lzma"/common/{common,block_util,filter_common,index,index_hash,stream_flags_common,vli_size}.c \
    "$lzma"/common/{alone,auto,block,block_header,filter,filter_flags,lzip,stream,stream_flags,vli}_decoder.c \
    "$lzma"/delta/delta_{common,decoder}.c "$lzma"/simple/{simple_coder,simple_decoder,x86,arm64}.c
  cp -R "$sources"/{zlib/{zlib,zconf}.h,bzip2/bzlib.h,lz4/lib/lz4{,hc}.h,libzstd/lib/zstd{,_errors}.h} "$lzma"/api/lzma{,.h} ../include

  for name in OPENSSL LIBB2 LIBXML2 EXPAT PCREPOSIX LIBGCC CNG TAR CPIO CAT XATTR ACL ICONV TEST WERROR; do
    options+=("-DENABLE_$name=OFF")
  done
  for name in ZLIB:z LIBLZMA:lzma LZ4:lz4 ZSTD:zstd BZIP2:bz2; do
    options+=("-D${name%:*}_INCLUDE_DIR=$3/include" "-D${name%:*}"_LIBRAR{Y,IES}"=$3/lib/lib${name#*:}.a")
  done
  # For Windows, its try_run crashes CMake without an emulator, and its regex wants libgcc.
  cmake -S "$sources/libarchive" -B . "${options[@]}" "-DCMAKE_SYSTEM_NAME=$2" "-DCMAKE_C_COMPILER=$cc" \
    "-DCMAKE_C_FLAGS=$flags" -DCMAKE_BUILD_TYPE=MinSizeRel -DCMAKE_CROSSCOMPILING_EMULATOR=false \
    -DPOSIX_REGEX_LIB=NONE -DLIBLZMA_HAS_{AUTO_DECODER,EASY_ENCODER,LZMA_PRESET}=1 -Wno-dev > /dev/null
  cmake --build . --parallel "$(getconf _NPROCESSORS_ONLN)" --target archive_static > /dev/null
  cp libarchive/libarchive*.a ../lib/libarchive.a

  cd "$3" || return
  for name in libarchive libzstd lz4 xz-utils bzip2 zlib; do cp "$sources/$name/debian/copyright" "licences/$name.txt"; done
  basename -s .dsc "$sources"/*.dsc > licences/versions.txt
  sed -n '1,/^$/p' "$tools/headers/include/nlohmann/json.hpp" > licences/nlohmann-json.txt
  sed -n '/^Permission is hereby/,$p' "$here/LICENSE" >> licences/nlohmann-json.txt
  { sed -n '1,/^$/p' "$tools/headers/include/CLI/CLI.hpp" && tail -n +3 /usr/share/common-licenses/BSD; } > licences/cli11.txt
  rm -r objects include
  echo "$stamp" > stamp
)
