#include "judge/exact.hpp"

#include "base/lists.hpp"

namespace gencode {

Exactness compare_with_plan(const Binary &binary, const Images &planned, Allowed allowed) {
  const Images held = totals_of(binary.parts).images;
  Exactness result{without(planned, held), without(held, planned), {}, false};
  const Images expected = without(planned, result.missing);
  const auto lacking = [&](const Part &part) {
    const bool counts = !part.is_device_linked() || part.holds != Holds::data;
    return counts ? without(expected, as_planned(part.holders())) : Images();
  };
  for (const Part &part : binary.parts) {
    result.uneven.merge(lacking(part));
  }
  Size majors = 0;
  const bool widest_are_even = all_in(widest_parts(binary, majors),
                                      [&](const Part *part) { return lacking(*part).empty(); });
  result.is_ok =
      result.missing.empty() && result.surplus.empty() &&
      (result.uneven.empty() || allowed.partial || (allowed.dispatch && widest_are_even));
  return result;
}

} // namespace gencode
