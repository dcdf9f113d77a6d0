// What the C++ unit tests share.
#pragma once

#include "base/text.hpp"
#include "judge/facts.hpp"

namespace gencode::testing {

// These fail the test, but go on.
void expect(bool holds, const std::string &what);
void expect_same(const std::string &got, const std::string &expected, const std::string &what = "");

const Facts &facts();

template <class Action> bool throws(Action action) {
  try {
    action();
  } catch (const std::runtime_error &) {
    return true;
  }
  return false;
}

void test_base();
void test_doctor();
void test_judge();
void test_nvcc();
void test_products();
void test_reader();
void test_release();
void test_request();
void test_names();
// Against the table serves.txt, which integration/serves_table.cmake writes.
void test_serves();
// Against what integration/images.sh and export.sh write.
void test_loads();
void test_replacements();

} // namespace gencode::testing
