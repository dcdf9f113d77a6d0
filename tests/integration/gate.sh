# shellcheck shell=bash disable=SC2016,SC2046
# gencode check --against and --plan. cpp/test_release.cpp has the rules.

changed() { json out against "$1" | tr -d '[]", \n' | sed 's/\.[0-9]/& /g; s/ $//'; }

test_against() {
  need zip
  use_cuda 12.9
  library old/libk.so.1 '7.5 8.0 9.0+PTX'
  use_cuda 13.0
  library new/libk.so.2 '75-virtual 8.0 9.0 12.1+PTX'
  library lossy/libk.so.2 '7.5 8.0 9.0 12.1+PTX'
  zip -qr old.whl old
  gencode check old.whl --json --sizes > all.json
  gencode check old.whl --json --for 'a100 t4' | sed '1s/^/\xef\xbb\xbf/' > some.json
  local old
  for old in old.whl all.json some.json; do
    exits 1 gencode check lossy --against $old --json
    same "$(changed lost)" '10.0 10.3 10.7 12.0'
    ok gencode check new --against $old --json
    same "$(changed ptx_now)/$(changed gained)/$(json out against newer_driver 0 now)" 7.5//13.0
    ok gencode check lossy --against $old --for h100
    exits 1 gencode check lossy --against $old --for 'v100 h100' --json
    same "$(changed lost)/$(json out unserved 0)" '/v100 (7.0)'
    exits 1 gencode check lossy --against $old --for 'h100 b200'
    says 'LOST: 10.0 (b200)'
  done
  ok gencode check old.whl --against lossy --json
  same "$(changed gained)" '10.0 10.3 10.7 12.0'
  [ "$(json out against bytes 0 before)" -gt 0 ]
  exits 1 gencode check new --against old --driver 575

  # A library that has gone, or has lost its GPU code, has no partner.
  cp old/libk.so.1 old/libk-ops.so
  cp new/libk.so.2 new/libk-ops.so
  ok gencode check new --against old
  cc -x c -shared /dev/null -o new/libk-ops.so
  exits 1 gencode check new --against old --json
  same "$(json out against unpaired 0)" old/libk-ops.so

  gencode check missing --json > failed.json || true
  head -c 100 all.json > cut.json
  iconv -t UTF-16 all.json > wide.json
  for old in missing failed.json cut.json wide.json; do
    exits 1 gencode check new --against $old
    says $old
  done
  says UTF-16
}

test_plan() {
  need zip
  use_cuda 13.0
  hopper_kernel h.cu
  kernel both.cu both
  selecting before-cuda <<< 'add_library(ops SHARED k.cu)
    gencode_sources(ops NAME hopper SOURCES h.cu both.cu REQUIRES wgmma)
    gencode_sources(ops NAME ampere SOURCES both.cu SUPPORTS 8.0 AS_LISTED)
    set_target_properties(ops PROPERTIES CUDA_SEPARABLE_COMPILATION "${linked}")
    gencode_verify(ops)'
  pack() { rm -f k.whl && zip -qj k.whl b/libops.so "$@"; }
  ok configure -DGENCODE_FOR=h100
  ok build
  cp b/libops.so stale.so
  local linked
  for linked in ON OFF; do
    ok configure '-DGENCODE_FOR=t4 a100 h100' -Dlinked=$linked
    ok build
    pack
    ok gencode check k.whl --plan b/gencode.json
  done
  ok gencode check k.whl --plan b/gencode.json --for 'a100 h100' --driver 580
  exits 1 gencode check k.whl --plan b/gencode.json --for b200
  exits 1 gencode check k.whl --plan b/gencode.json --driver 550
  exits 1 gencode check stale.so --plan b/gencode.json --json
  same "$(json out files 0 plan missing 0)" 75-real
  pack stale.so
  exits 1 gencode check k.whl --plan b/gencode.json
  library vendor.so '7.5 8.0 9.0 12.0'
  pack vendor.so
  ok gencode check k.whl --plan b/gencode.json
  exits 1 gencode check vendor.so --plan b/gencode.json
  gencode flags 7.5 8.0 9.0 12.0 --format json > flags.json
  ok gencode check vendor.so --plan flags.json
  exits 1 gencode check k.whl --plan b/CMakeCache.txt
  says 'is not JSON'
}
