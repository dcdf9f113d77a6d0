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
