// Text, JSON and records.
#include "base/record.hpp"
#include "binary/binary.hpp"
#include "testing.hpp"
#include "json/json.hpp"

#include <random>

namespace gencode::testing {

void test_base() {
  std::mt19937 random(1);
  const std::string letters = "ab .\t\n;\\\"%end";
  for (int round = 0; round < 1000; ++round) {
    std::string text;
    for (Size count = random() % 12; count > 0; --count) {
      text += letters[random() % letters.size()];
    }
    Record record;
    record.add("key", text).add("field", text);
    const Record back = Record::parse(record.str());
    expect_same(back.text("key"), text, "a value");
    expect_same(back.records("key").at(0)->text("field"), text, "a field");
  }
  expect(throws([] { Record::parse("key value\n"); }), "a record that was cut short");
  expect(throws([] { write_text("no/such/folder", "x"); }), "a write that fails");
  expect(throws([] { read_text("no/such/file"); }), "an open that fails");

  expect_same(Json::parse(Json::text("a\"\\\t\xFF\xC3\xA9").str()).as_text(),
              "a\"\\\t\uFFFD\xC3\xA9");
  expect(Json::parse("{\"a\": [1,")["a"].is_null(), "JSON that was cut short");
  expect_same(shell_word("it's $1"), "'it'\\''s $1'");
  expect_same(printable("a\033[2J"), "a?[2J");

  expect(matches_glob("aXbXc", "a*X?") && !matches_glob("aXbXcd", "a*X?"), "globs");
  expect(!matches_glob(std::string(200, 'a'), "*a*a*a*a*a*a*a*a*a*b"), "a glob ends");
  expect_same(demangle("_Z1kPi"), "k(int*)");
  expect_same(demangle("__nv_static_99__x"), "__nv_static_99__x", "a false prefix");
  for (const char *glob : {"n::k", "n::k<int>", "*k*", "void n::k<int>(int*)"}) {
    expect(kernel_matches("_ZN1n1kIiEEvPT_", glob), glob);
  }
  expect(!kernel_matches("_ZN1n1kIiEEvPT_", "n::k<float>"), "another instance");
}

} // namespace gencode::testing
