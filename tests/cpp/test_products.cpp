// The verdict on a build, by where each unit came from.
#include "parts.hpp"
#include "run/products/products.hpp"
#include "testing.hpp"

namespace gencode::testing {
namespace {

// On an A100, of one library with these units.
std::string outcome_of(const std::vector<std::pair<Origin, Part>> &units) {
  Build build;
  Binary binary;
  for (auto [origin, part] : units) {
    part.id = binary.parts.size() + 1;
    build.makers[part.id].origin = origin;
    build.makers[part.id].is_current = origin == Origin::watched;
    binary.parts.push_back(part);
  }
  build.products.push_back({{"lib.so"}, {binary}});
  const BuildVerdict result = judge_build(facts(), build, numbered_gpu(80), {});
  return outcome_name(result.outcome) + std::string(result.is_ok ? " passes" : " fails");
}

FoundFile seen(const std::string &name, Claim claim, const std::set<UnitId> &ids) {
  Binary binary;
  binary.name = name;
  binary.kind = ends_with(name, ".o")       ? BinaryKind::object
                : ends_with(name, ".cubin") ? BinaryKind::image
                                            : BinaryKind::linked;
  binary.unit_ids = ids;
  for (const UnitId id : ids) {
    binary.parts.emplace_back(kernel_in("80-real")).id = id;
  }
  return {binary, claim};
}

// The units 1 and 2 are of a.cu and b.cu, 3 is of a.cu for another request, and 9 is a vendor's.
std::string products_of(const std::vector<FoundFile> &files, bool looks_back = false) {
  Build build;
  build.makers = {{1, {Origin::watched, "a.cu", "a.o", false, true}},
                  {2, {Origin::kept, "b.cu", "b.o", false, true}},
                  {3, {Origin::kept, "a.cu", "old/a.o"}}};
  build.is_all_that_is_there = looks_back;
  trace(files, build, [](const Binary &one) { return one; });
  Words products;
  for (const Product &product : build.products) {
    products.push_back(join(product.files, "+"));
  }
  return join(products, " ");
}

void test_tracing() {
  const FoundFile made = seen("a.o", Claim::made, {1});
  expect_same(products_of({made, seen("b.o", Claim::recorded, {2})}), "a.o+b.o");
  expect_same(products_of({made, seen("lib.so", Claim::made, {1, 2})}), "lib.so",
              "a link stands for its objects");
  expect_same(products_of({made, seen("other.so", Claim::unknown, {9})}), "a.o");
  expect_same(products_of({made, seen("old/lib.so", Claim::recorded, {3})}), "a.o",
              "a folder for each request");
  expect_same(
      products_of({made, seen("in/v.so", Claim::unknown, {9}), seen("v.so", Claim::changed, {9})}),
      "a.o", "a copy");
  expect_same(products_of({seen("app", Claim::made, {1}), seen("own.so", Claim::library, {9})}),
              "app own.so");
  expect_same(products_of({made, seen("gone.o", Claim::deleted, {2})}), "a.o");
  expect_same(products_of({seen("gone.o", Claim::deleted, {2})}), "gone.o");
  expect_same(products_of({seen("80.cubin", Claim::made, {1}), seen("90.cubin", Claim::made, {3})}),
              "80.cubin+90.cubin");
  const std::vector<FoundFile> old = {seen("lib.so", Claim::unknown, {2}),
                                      seen("v.so", Claim::unknown, {9})};
  expect_same(products_of(old), "");
  expect_same(products_of(old, true), "lib.so v.so", "nothing is known, so all is checked");
}

} // namespace

void test_products() {
  test_tracing();
  const std::pair general(Origin::watched, kernel_in("80-real 90-real"));
  const auto beside_general = [&](Origin origin, const char *images) {
    return outcome_of({general, {origin, kernel_in(images)}});
  };
  expect_same(beside_general(Origin::watched, "90a-real 100f-real"), "SASS passes");
  expect_same(beside_general(Origin::watched, "90a-real 90-virtual"), "SASS passes");
  expect_same(beside_general(Origin::watched, "90a-real 120-real"), "partial fails",
              "every arch must have a suffix, and not just one");
  expect_same(beside_general(Origin::kept, "90a-real"), "partial fails");
  expect_same(outcome_of({{Origin::watched, kernel_in("90a-real")}}), "none fails");

  expect_same(beside_general(Origin::ready_made, "90-real"), "partial fails");
  expect_same(outcome_of({general,
                          {Origin::ready_made, kernel_in("80-real 90-real")},
                          {Origin::ready_made, kernel_in("90-real")}}),
              "SASS passes", "a vendor's library picks its own kernels");

  const std::pair hollow(Origin::watched, but(general.second, "80-real", KernelState::traps));
  expect_same(outcome_of({general, hollow}), "SASS passes", "counted over the product");
  expect_same(outcome_of({hollow}), "partial fails");
}

} // namespace gencode::testing
