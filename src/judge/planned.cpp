#include "judge/planned.hpp"

#include "base/lists.hpp"

namespace gencode {
namespace {

Images all_images(const PlannedTarget &target) {
  Images all;
  for (const Images &group : target.groups) {
    all.insert(group.begin(), group.end());
  }
  return all;
}

Images compiled_images(const Part &part) {
  return as_linked(part.is_device_linked() ? part.inputs : part.images);
}

// Those that the file may be: the one of its name, or else any.
std::vector<PlannedTarget> likely_targets(const Binary &binary, const BuildPlan &plan) {
  const std::string file = to_text(to_path(binary.name).filename()) + '.';
  const auto named = those_in(plan.targets, [&](const PlannedTarget &target) {
    return !target.name.empty() &&
           (starts_with(file, target.name + '.') || starts_with(file, "lib" + target.name + '.'));
  });
  return named.empty() ? plan.targets : named;
}

} // namespace

PlanVerdict hold_to_plan(const Facts &facts, const Binary &binary, const BuildPlan &plan,
                         Allowed allowed) {
  const auto is_planned = [&](const Part &part) {
    return !part.is_embedded && any_in(plan.targets, [&](const PlannedTarget &target) {
      return target.groups.count(compiled_images(part)) != 0;
    });
  };
  // A source without kernels leaves empty images.
  Images held;
  for (const auto &[image, bytes] : binary.image_bytes) {
    held.merge(as_linked({image}));
  }
  for (const Part &part : binary.parts) {
    held.merge(compiled_images(part));
  }
  PlanVerdict result;
  Size fewest = ~Size{0};
  for (const PlannedTarget &target : likely_targets(binary, plan)) {
    if (const Images missing = without(all_images(target), held); missing.size() < fewest) {
      fewest = missing.size();
      result.missing = missing;
      result.surplus = without(held, all_images(target));
    }
  }
  result.is_of_plan = result.missing.empty() && any_in(binary.parts, is_planned);

  Binary foreign = binary;
  foreign.parts = those_in(
      binary.parts, [&](const Part &part) { return !result.is_of_plan || !is_planned(part); });
  for (const Gpu &gpu : plan.gpus) {
    // A guard or a device link may have dropped a kernel from a planned image.
    const bool has_hole =
        result.is_of_plan && any_in(binary.parts, [&](const Part &part) {
          const Service service = judge_part(facts, part, gpu).service;
          return is_planned(part) && part.holds != Holds::data &&
                 picked_image(facts, images_of_kind(compiled_images(part), ImageKind::sass), gpu) !=
                     nullptr &&
                 (service == Service::hole || service == Service::lacking);
        });
    const Verdict verdict = judge(facts, foreign, gpu);
    const bool is_served = !foreign.has_code() || verdict.as_library == Outcome::sass ||
                           ((allowed.dispatch || allowed.partial) && passes(verdict, allowed));
    if (!is_served || (has_hole && !allowed.partial)) {
      add_once(result.unserved, gpu.title());
    }
  }
  result.is_ok = result.unserved.empty();
  result.surplus = result.is_of_plan ? Images() : result.surplus;
  return result;
}

} // namespace gencode
