# shellcheck shell=bash
# The C++ unit tests, as the default compiler builds them.

test_unit() { # base doctor judge nvcc products reader release request
  "$BUILD/tests/cpp/cpp_tests" "$1"
}

test_both_languages_agree_on_what_runs_where() {
  cmake -P "$SOURCE/tests/integration/serves_table.cmake"
  "$BUILD/tests/cpp/cpp_tests" serves
}

test_both_languages_agree_on_plain_requests() {
  "$BUILD/tests/cpp/cpp_tests" names
  cmake -P "$SOURCE/tests/integration/names_agree.cmake"
}

# The program by itself reads each pasted row that is a product's name, and reads no row wrongly.
test_the_program_alone_reads_pasted_names() {
  need jq
  use_cuda
  kernel k.cu plain
  compile k.ptx k.cu t4 -ptx
  mkdir -p alone/bin
  cp "$PREFIX/bin/gencode" alone/bin
  local request expected got names=0
  # What is written in another tool's dialect, has several items, or names a chip or a cloud's machine.
  local dialect='[]=,?+":[]|\\[nt]| [0-9]+a$|^(Standard_|ml\.|[agp][0-9]|-|cc[0-9]|ENV |(G[A-Z]|TU|AD)[0-9]|NVIDIA Corp|Kokkos|[A-Z]+[0-9]0$)'
  while IFS=$'\t' read -r request _ expected; do
    alone/bin/gencode check k.ptx --for="$(printf '%b' "$request")" --json > out 2> err || true
    got=$(jq -r '[.files[0].gpus[].capability | sub("\\."; "") | tonumber] | unique | join(" ")' out)
    if [ -n "$got" ]; then
      same "$request: ${got/110/101}" "$request: ${expected/110/101}"
      names=$((names + 1))
    elif [[ $expected =~ ^[0-9]+$ && ! $request =~ $dialect ]]; then
      fail "$request: $(cat err)"
    fi
  done < <(tail -n +2 "$SOURCE/tests/data/pasted.tsv")
  ((names > 40))
  ok alone/bin/gencode check k.ptx --for $'NVIDIA L4\r\n'
  for request in 12.8 13.0 sm_77; do
    exits 1 gencode flags $request
    exits 1 gencode check k.ptx --for $request
    exits 1 gencode check k.ptx --for "$request hopper"
    prints ''
  done
  ok gencode check k.ptx --for sm_130
}
