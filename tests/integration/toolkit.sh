# shellcheck shell=bash disable=SC2016
# Our tables against each real toolkit.

test_table_and_images() { # 12.8 12.9 13.2 full: 12.6 13.0
  use_cuda "$1"
  local archs arch word built flags
  archs=$("$CUDACXX" --help | grep -oE "'sm_[0-9]+[af]?'" | tr -d "'" | sort -u)
  echo "include(\"$PREFIX/share/gencode/cmake/GencodeConfig.cmake\")
    _gencode_toolkit_archs(archs $1)
    list(TRANSFORM archs PREPEND sm_)
    message(\"\${archs}\")" > table.cmake
  same "$(cmake -P table.cmake 2>&1 | tr ';' '\n' | sort)" "$archs"

  # Every arch compiles a kernel, in three runs since sm_N and sm_Nf cannot share one.
  kernel k.cu plain
  for arch in '[0-9]$' 'a$' 'f$'; do
    word=$(grep -E "$arch" <<< "$archs" | xargs) || continue
    ok gencode flags "$word" "compute_80"
    read -ra flags < out
    ok "$CUDACXX" -t 0 -c k.cu "${flags[@]}"
    holds k.o "$(sed -E 's/sm_([0-9af]+)/\1-real/g' <<< "$word") 80-virtual"
  done

  for word in all all-major; do
    built=$("$CUDACXX" --dryrun -c k.cu -arch=$word 2>&1 | grep -oE 'kind=[a-z]+,sm=[0-9]+' |
      sed -E 's/kind=elf,sm=(.*)/\1-real/; s/kind=ptx,sm=(.*)/\1-virtual/' | sort -u)
    same "$(gencode flags $word --format cmake | tr ';' '\n' | sort)" "$built"
  done
}

test_cases_and_properties() { # 12.9 13.0 full: 12.6 12.8 13.2
  use_cuda "$1"
  ok cmake "-Dcompiler=$CUDACXX" "-Dtoolkit=$1" -P "$SOURCE/tests/unit/test_cases.cmake"
  ok cmake "-Dcompiler=$CUDACXX" -P "$SOURCE/tests/unit/test_properties.cmake"
}

test_features() { # 13.2 full: 12.6 12.8 12.9 13.0
  use_cuda "$1"
  ok cmake "-Dcompiler=$CUDACXX" -P "$SOURCE/tests/integration/feature_table.cmake"
}

test_driver_api() { # 13.2 full: 12.6
  use_cuda "$1"
  ok "$CUDACXX" -std=c++17 -c "$SOURCE/tests/driver/against_cuda_h.cpp"
}

# Tables from before sm_121 and sm_103 stand in for a toolkit that is newer than ours.
test_compiler_newer_than_the_tables() {
  use_cuda
  cp -R "$PREFIX" old
  sed -i -E '/^(103|121)\t/d' old/share/gencode/data/architectures.tsv
  sed -i -E 's/^(tcgen05\ttmem\t)[^\t]*/\110.0a/; s/^(wgmma\t-\t)[^\t]*/\19.0+PTX/' old/share/gencode/data/features.tsv
  ok old/bin/gencode flags 121f 10.3a dgx-spark --format cmake
  prints '103a-real;121f-real;121f-virtual;121a-real'
  # The assembler overrules the table's rule, both ways.
  ok old/bin/gencode flags 10.3 12.1 --requires tcgen05 --format cmake
  prints 103f-real
  ok old/bin/gencode flags 9.0a 12.1 --requires wgmma --format cmake
  prints 90a-real
}

test_unit_tests() { # full: 3.22 4.4
  use_cmake "$1"
  local script
  for script in "$SOURCE"/tests/unit/test_*.cmake; do
    ok cmake -Werror=dev "-Dscratch=$PWD" -P "$script"
  done
}

test_compression() { # 12.6 13.2 full: 12.8
  use_cuda "$1"
  kernel k.cu plain
  compile plain.o k.cu 'a100 h100'
  ok gencode flags a100 h100 --compress
  says 'note: COMPRESS'
  local flags
  read -ra flags < out
  ok "$CUDACXX" "${flags[@]}" -c k.cu -o small.o
  [ "$(wc -c < small.o)" -lt "$(wc -c < plain.o)" ]
  ok gencode check small.o --for 'a100 h100' --exact
  says '1 kernel'
}
