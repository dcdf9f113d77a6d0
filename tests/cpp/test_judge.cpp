// Verdicts, and which of them pass.
#include "judge/verdict.hpp"
#include "parts.hpp"
#include "testing.hpp"

#include <sstream>

namespace gencode::testing {
namespace {

void expect_verdict(const std::string &expected, int number, const char *driver, Parts parts,
                    Version toolkit = {}) {
  Binary binary = binary_of(std::move(parts), toolkit);
  resolve_device_links(facts(), binary);
  const Verdict verdict = judge(facts(), binary, numbered_gpu(number, Version::parse(driver)));
  Words got{outcome_name(verdict.outcome)};
  append(got, names_of(as_planned(verdict.images)));
  if (verdict.dispatches()) {
    got.emplace_back("dispatch");
  }
  expect_same(join(got, " "), expected, "on " + std::to_string(number) + ' ' + driver);
}

Part dropped_by_link(const std::string &linked, const std::string &compiled) {
  Part part = kernel_in(linked, Holds::unlinked);
  part.places.clear();
  part.inputs = parse_images(compiled);
  return part;
}

void test_picking() {
  expect_verdict("SASS 90a-real", 90, "", {kernel_in("90-real 90a-real 80-virtual@9.0")});
  expect_verdict("PTX 86-virtual", 90, "13.0", {kernel_in("80-virtual@9.0 86-virtual@9.0")});
  expect_verdict("none", 90, "12.9", {kernel_in("80-virtual@9.0")});
  expect_verdict("none", 103, "", {kernel_in("100a-real")});
  expect_verdict("SASS 100f-real", 103, "", {kernel_in("100f-real")});

  // The driver picks one image for each unit, whatever the others hold.
  const Part both = kernel_in("90-real 80-virtual@9.0");
  expect_verdict("partial 90-real", 90, "", {both, but(both, "90-real", KernelState::missing)});
  expect_verdict("partial 90-real dispatch", 90, "",
                 {kernel_in("90-real"), kernel_in("80-real", Holds::data)});
  expect_verdict("none", 90, "", {kernel_in("80-real"), kernel_in("90-real", Holds::data)});

  // A device link drops what is unused, and what it has no code for.
  expect_verdict("SASS 90-real", 90, "",
                 {kernel_in("90-real"), dropped_by_link("90-real", "90-real")});
  expect_verdict("partial 90-real dispatch", 90, "",
                 {kernel_in("90-real"), dropped_by_link("90-real", "80-real")});
}

void test_open_evidence() {
  expect_verdict("uncertain", 87, "", {kernel_in("80-real")});
  expect_verdict("none", 87, "12.6", {kernel_in("80-real")});
  expect_verdict("SASS 80-real", 87, "13.2", {kernel_in("80-real")});
  for (const char *driver : {"", "12.6", "13.2"}) {
    expect_verdict("none", 87, driver, {kernel_in("89-real")});
  }
  expect_verdict("uncertain", 89, "", {kernel_in("87-real")});
  expect_verdict("uncertain", 89, "13.2", {kernel_in("88-real")});
  expect_verdict("none", 75, "", {kernel_in("72-real")});
  expect_verdict("uncertain", 110, "13.0", {kernel_in("101a-real")});
  expect_verdict("SASS 101a-real", 110, "12.8", {kernel_in("101a-real")});
  expect_verdict("uncertain 90-real dispatch", 90, "",
                 {kernel_in("90-real"), kernel_in("90-lto", Holds::unread)});
  expect_verdict("none", 80, "", {kernel_in("90-lto", Holds::unread)});
  expect_verdict("uncertain", 90, "", {kernel_in("90-real 90-unknown")});
}

void test_drivers() {
  expect_verdict("SASS 90-real", 90, "12.2", {kernel_in("90-real")}, {12, 9});
  const Binary newer = binary_of({kernel_in("70-real 90-real")}, {13, 0});
  const Gpu h100 = numbered_gpu(90, {12, 9});
  expect(!passes(judge(facts(), newer, h100), {true, true, true}), "a newer major never passes");
  expect_same(curing_driver(facts(), newer, h100, {}).str(), "13.0");
  const Binary late = binary_of({kernel_in("70-virtual@9.2")});
  expect_same(curing_driver(facts(), late, numbered_gpu(70, {12, 9}), {}).str(), "",
              "no driver that has dropped the GPU");
}

void test_libraries() {
  const Part wide = kernel_in("80-real 90-real");
  expect_verdict("partial 90-real dispatch", 90, "", {wide, kernel_in("80-real")});
  expect_verdict("partial 110-real", 110, "", {wide, kernel_in("110-real")});
}

void test_hollow() {
  const Part real = kernel_in("80-real 90-real");
  const auto beside_one_real = [&](Size hollow) {
    return Parts{real, but(real, "80-real", KernelState::empty, hollow)};
  };
  expect_verdict("SASS 80-real", 80, "", beside_one_real(4));
  expect_verdict("partial 80-real", 80, "", beside_one_real(5));
  expect_verdict("SASS 90-real", 90, "", beside_one_real(5));
  // Empty kernels may be meant so, unless they are real in another image, or all that there is.
  const Part empty = but(kernel_in("80-real"), "80-real", KernelState::empty, 9);
  expect_verdict("SASS 80-real", 80, "", {empty, kernel_in("80-real")});
  expect_verdict("partial 80-real", 80, "", {empty});
  expect_verdict("partial 80-real", 80, "",
                 {but(kernel_in("80-real"), "80-real", KernelState::traps)});
  Part selected = but(real, "80-real", KernelState::empty);
  selected.is_selected = true;
  const Verdict verdict = judge(facts(), binary_of({real, real, selected}), numbered_gpu(80));
  expect(!passes(verdict, {true, true, true}), "no option passes a hollow kernel that is named");
}

void test_policy() {
  const auto passing = [](int number, Parts parts) {
    const Verdict verdict = judge(facts(), binary_of(std::move(parts)), numbered_gpu(number));
    std::string got;
    for (const Policy policy : {Policy{}, Policy{true, false, false}, Policy{false, true, false},
                                Policy{false, false, true}}) {
      got += passes(verdict, policy) ? 'y' : 'n';
    }
    return got;
  };
  const Part wide = kernel_in("80-real 90-real");
  // With no option, --allow-partial, --allow-dispatch, and for what has just been built.
  expect_same(passing(90, {wide}), "yyyy");
  expect_same(passing(120, {wide}), "nnnn");
  expect_same(passing(90, {wide, kernel_in("80-real")}), "nyyn");
  expect_same(passing(120, {wide, kernel_in("120-real")}), "nynn");
  expect_same(passing(110, {kernel_in("101a-real")}), "nnny");
  expect_same(passing(87, {wide}), "nnnn");

  // For the doctor: any library, and one that is known to choose its kernels.
  const auto in_library = [&](const Part &other) {
    const Verdict verdict = judge(facts(), binary_of({wide, other}), numbered_gpu(90));
    return std::string(passes(verdict, {false, false, false, true}) ? "y" : "n") +
           (passes(verdict, {false, false, false, true, true}) ? "y" : "n");
  };
  expect_same(in_library(kernel_in("100a-real")), "yy");
  expect_same(in_library(kernel_in("120-real")), "yy");
  expect_same(in_library(but(kernel_in("120-real"), "120-real", KernelState::real, 9)), "ny");
  expect_same(in_library(kernel_in("80-real")), "ny");
  expect_same(in_library(but(wide, "90-real", KernelState::missing)), "ny");
  expect_same(in_library(kernel_in("75-real 80-real")), "nn");
}

} // namespace

void test_judge() {
  test_picking();
  test_open_evidence();
  test_drivers();
  test_libraries();
  test_hollow();
  test_policy();
}

void test_serves() {
  std::istringstream table(read_text("serves.txt"));
  std::string image;
  std::string answer;
  Size pairs = 0;
  for (int number = 0; table >> image >> number >> answer; ++pairs) {
    expect_same(serves(facts(), Image::parse(image), number) ? "TRUE" : "FALSE", answer,
                image + " on " + std::to_string(number));
  }
  const Size known = facts().architectures().size();
  expect(pairs >= 6 * known * known, "the table has every pair");
}

} // namespace gencode::testing
