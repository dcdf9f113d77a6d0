// The verdict on a build, by where each unit came from.
#include "parts.hpp"
#include "products/decide.hpp"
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
    binary.parts.push_back(part);
  }
  build.products.push_back({{"lib.so"}, {binary}});
  const BuildVerdict result = judge_build(facts(), build, numbered_gpu(80), 80, false);
  return outcome_name(result.outcome) + std::string(result.is_ok ? " passes" : " fails");
}

} // namespace

void test_products() {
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
  expect_same(outcome_of({general, hollow}), "SASS passes", "counted over the whole build");
  expect_same(outcome_of({hollow}), "partial fails");
}

} // namespace gencode::testing
