// cpp_tests <suite>...
#include "testing.hpp"

#include <iostream>

namespace gencode::testing {
namespace {
int failures = 0;
}

void expect(bool holds, const std::string &what) {
  if (!holds) {
    std::cout << "FAILED: " << what << '\n';
    ++failures;
  }
}

void expect_same(const std::string &got, const std::string &expected, const std::string &what) {
  expect(got == expected, what + "\n  got      " + got + "\n  expected " + expected);
}

const Facts &facts() {
  static const Facts loaded;
  return loaded;
}

} // namespace gencode::testing

int main(int count, char **words) {
  using namespace gencode::testing;
  const std::map<std::string, void (*)()> suites{
      {"base", test_base},         {"judge", test_judge},     {"nvcc", test_nvcc},
      {"products", test_products}, {"reader", test_reader},   {"serves", test_serves},
      {"request", test_request},   {"names", test_names},     {"doctor", test_doctor},
      {"loads", test_loads},       {"release", test_release}, {"replacements", test_replacements}};
  for (int index = 1; index < count; ++index) {
    suites.at(words[index])();
  }
  return count < 2 || failures != 0;
}
