// What a release has lost against an earlier one, and whether it is what its plan says.
#include "base/lists.hpp"
#include "check/against.hpp"
#include "judge/planned.hpp"
#include "parts.hpp"
#include "testing.hpp"

namespace gencode::testing {
namespace {

// Each file has its path, and the images of its units with a | between them.
using Described = std::vector<std::pair<std::string, std::string>>;

Binary with_units(const std::string &path, const std::string &units, const char *cpu = "") {
  Binary binary;
  binary.name = path;
  binary.machine = cpu;
  for (const std::string &images : split(units, "|")) {
    binary.parts.push_back(kernel_in(replaced(images, ";", " ")));
  }
  return binary;
}

std::string changes(const Described &old, const Described &now, const char *cpu = "x86-64") {
  const Gpus gpus = gpus_to_compare(facts(), {}, {});
  const auto release = [&](const Described &files) {
    Release all;
    for (const auto &[path, units] : files) {
      all.push_back(as_shipped(facts(), with_units(path, units, cpu), gpus, {}));
    }
    return all;
  };
  Words words;
  for (const Change &change : compare(facts(), release(old), release(now), gpus).changes) {
    const std::string mark = change.is_lost      ? "-"
                             : change.is_gained  ? "+"
                             : change.is_ptx_now ? "~"
                                                 : "";
    append(words, mark.empty() ? Words() : Words{mark + change.gpu.capability});
  }
  return join(words, " ");
}

void test_comparisons() {
  const auto of_one = [](const char *old, const char *now, const char *cpu = "x86-64") {
    return changes({{"libk.so.1", old}}, {{"libother.so", now}}, cpu);
  };
  const char *moved = "90-real 100-real 120-real 121-virtual";
  expect_same(of_one("90-real 90-virtual", moved), "");
  expect_same(of_one("90-real 90-virtual", moved, "aarch64"), "-10.1 -11.0");
  expect_same(of_one("75-real 90-real", "75-virtual"),
              "~7.5 +8.0 +8.6 +8.9 ~9.0 +10.0 +10.3 +10.7 +12.0");
  expect_same(of_one("100-real", "100a-real"), "-10.3 -10.7");
  expect_same(of_one("101a-real", "110a-real", "aarch64"), "+11.0",
              "Thor is not lost by its rename");
  expect_same(of_one("75-real 90-real", "75-real 90-real|90a-real"), "", "a new group");
  expect_same(of_one("75-real 90-real", "75-real 90-real|90-real"), "-7.5",
              "a source that lost an arch");
  expect_same(of_one("75-real 90-real|90a-real", "90-real|90a-real"), "-7.5");

  const std::pair<std::string, std::string> core("p/core.cpython-312.so", "75-real 90-real");
  expect_same(changes({core}, {core, {"p/hopper.so", "90a-real"}}), "");
  expect_same(changes({core, {"p/more.so", "75-real 90-real"}}, {core, {"p/more.so", "90-real"}}),
              "-7.5");
  expect_same(
      changes({core}, {{"p/core.cpython-313.so", "90-real"}, {"p/new.so", "75-real 90-real"}}),
      "-7.5");
  expect_same(changes({core}, {{"sm75.so", "75-real"}, {"sm90.so", "90-real"}}), "",
              "alternatives");
}

void test_plans() {
  const Images all = parse_images("80-real 90a-real");
  const BuildPlan plan{{numbered_gpu(80), numbered_gpu(90)},
                       {{"", {all}},
                        {"ops", {all, parse_images("90a-real")}},
                        {"fast", {parse_images("90a-real")}}}};
  const auto held = [&](const char *path, const char *units) {
    const PlanVerdict got = hold_to_plan(facts(), with_units(path, units), plan, {});
    return std::string(got.is_of_plan ? "own " : "other ") + (got.is_ok ? "passes" : "fails");
  };
  expect_same(held("libops.so", "80-real 90a-real|90a-real"), "own passes");
  expect_same(held("libfast.so", "90a-real"), "own passes");
  expect_same(held("libops.so", "90a-real|90a-real"), "other fails", "for an earlier request");
  expect_same(held("libops.so", "80-real 90a-real|80-real 80-virtual"), "own fails",
              "a stale object");
  expect_same(held("libops.so", "80-real 90a-real|75-real 80-real 90-real"), "own passes",
              "a static dependency");
  expect_same(held("libvendor.so", "80-real 90-real|100a-real"), "other passes");
}

} // namespace

void test_release() {
  test_comparisons();
  test_plans();
}

void test_replacements() {
  const Words lines = split(read_text("replacements.txt"), "\n");
  expect(lines.size() > 10, "there are replacements");
  for (const std::string &line : lines) {
    const Words lists = split(line, "|");
    const std::string got = changes({{"k", lists.at(0)}}, {{"k", lists.at(1)}}, "");
    expect(!contains_any(got, {"-", "~"}), line + ": " + got);
  }
}

} // namespace gencode::testing
