// What a release has lost against an earlier one, and whether it is what its plan says.
#include "check/report.hpp"
#include "parts.hpp"
#include "testing.hpp"

#include <random>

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
  const auto release = [&](const Described &files) {
    return each_of(files, [&](const auto &file) {
      return Shipped{with_units(file.first, file.second, cpu), {}};
    });
  };
  const Against against = compare(facts(), release(old), release(now), {});
  Words words = against.unpaired;
  for (const Change &change : against.changes) {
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
  expect_same(changes({core}, {{"sm75.so", "75-real"}, {"sm90.so", "90-real"}}),
              "p/core.cpython-312.so -7.5 -9.0", "a file without a partner");
  expect_same(
      of_one("80-real 90-real|80-real 90-real|90a-real", "80-real 90-real|90-real|90a-real"),
      "-8.0 -8.6 -8.9", "beside a group");
  expect_same(of_one("90-real 100-real|100f-real", "90-real 100-real|100a-real"), "-10.3 -10.7");
  expect_same(changes({{"a/libk-1.2.so", "75-real"}, {"a/libk-ops-0a1b2c3d.so", "90-real"}},
                      {{"b/libk-1.3.so", "75-real"}, {"b/libk-ops-ffff0000.so", "90-real"}}),
              "", "versions and hashes");
}

// The gate fails just when check has more to complain of, also against a saved report.
void test_taking_an_image_out() {
  const Words all = {"75-real", "80-real",    "86-real",   "80-virtual", "90a-real",
                     "90-real", "90-virtual", "100f-real", "100a-real",  "120-real"};
  std::mt19937 random(1);
  Size losses = 0;
  constexpr Size rounds = 300;
  for (Size round = 0; round < rounds; ++round) {
    std::vector<Words> units(1 + random() % 4);
    for (Words &images : units) {
      while (images.size() < 2 || random() % 3 != 0) {
        add_once(images, all[random() % all.size()]);
      }
    }
    const auto text = [&] {
      return join(each_of(units, [](auto &one) { return join(one, " "); }), "|");
    };
    const std::string before = text();
    Words &images = units[random() % units.size()];
    images.erase(images.begin() + static_cast<std::ptrdiff_t>(random() % images.size()));
    Binary old = with_units("k", before);
    old.parts = each_of(old.parts,
                        [](const Part &part) { return part_of(Json::object(part_fields(part))); });
    const Binary now = with_units("k", text());
    for (const Change &change : compare(facts(), {{old, {}}}, {{now, {}}}, {}).changes) {
      const bool is_worse =
          judge(facts(), now, change.gpu).gaps.size() > judge(facts(), old, change.gpu).gaps.size();
      losses += is_worse ? 1 : 0;
      expect(change.is_lost == is_worse, before + " to " + text() + " on " + change.gpu.capability);
    }
  }
  expect(losses > rounds, "GPUs are lost");
}

void test_plans() {
  const Images all = parse_images("80-real 90a-real");
  const BuildPlan plan{
      {numbered_gpu(80), numbered_gpu(90)},
      all,
      {{"ops", {all, parse_images("90a-real")}}, {"fast", {parse_images("90a-real")}}}};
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
  test_taking_an_image_out();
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
