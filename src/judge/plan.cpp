#include "judge/plan.hpp"

namespace gencode {
namespace {

// The names in <path>, last first. CMake replaces some characters, so only letters and digits
// count, and it writes __ for the folder above.
Words names_backwards(std::string path) {
  std::replace_if(
      path.begin(), path.end(),
      [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '/'; }, '.');
  Words names = split(path, "/");
  names.erase(std::remove(names.begin(), names.end(), "."), names.end());
  std::reverse(names.begin(), names.end());
  return names;
}

bool is_in_group(const BuildPlan &plan, const Part &part) {
  return !part.is_embedded && any_in(plan.targets, [&](const auto &target) {
    return target.second.count(as_linked(part.compiled())) != 0;
  });
}

// All the images of each target that the file may be: the one of its name, or else any.
std::vector<Images> likely_targets(const Binary &binary, const BuildPlan &plan) {
  const std::string file = to_text(to_path(binary.name).filename()) + '.';
  std::vector<Images> all = {plan.images};
  std::vector<Images> named;
  for (const auto &[name, groups] : plan.targets) {
    Images &images = all.emplace_back();
    for (Images group : groups) {
      images.merge(group);
    }
    if (starts_with(file, name + '.') || starts_with(file, "lib" + name + '.')) {
      named.push_back(images);
    }
  }
  return named.empty() ? all : named;
}

} // namespace

bool is_left_out(const Facts &facts, const BuildPlan &plan, const Part &part, const Gpu &gpu) {
  const Images images = as_linked(part.compiled());
  return is_in_group(plan, part) && images != plan.images &&
         picked_image(facts, images, numbered_gpu(gpu.number)) == nullptr;
}

PlanVerdict hold_to_plan(const Facts &facts, const Binary &binary, const BuildPlan &plan,
                         Policy policy) {
  const auto is_planned = [&](const Part &part) {
    return is_in_group(plan, part) ||
           (!part.is_embedded && as_linked(part.compiled()) == plan.images);
  };
  // A source without kernels leaves empty images.
  Images held;
  for (const auto &[image, bytes] : binary.image_bytes) {
    held.merge(as_linked({image}));
  }
  for (const Part &part : binary.parts) {
    held.merge(as_linked(part.compiled()));
  }
  const std::vector<Images> targets = likely_targets(binary, plan);
  const Images &nearest =
      *std::min_element(targets.begin(), targets.end(), [&](const auto &left, const auto &right) {
        return without(left, held).size() < without(right, held).size();
      });
  PlanVerdict result;
  result.missing = without(nearest, held);
  result.is_of_plan = result.missing.empty() && any_in(binary.parts, is_planned);
  result.surplus = result.is_of_plan ? Images() : without(held, nearest);
  const auto is_foreign = [&](const Part &part) { return !result.is_of_plan || !is_planned(part); };
  for (const Gpu &gpu : plan.gpus) {
    // A guard, a device link or the driver may keep a planned image from serving.
    const auto is_meant = [&](const Part &part) {
      return !is_foreign(part) && part.holds != Holds::data && !is_left_out(facts, plan, part, gpu);
    };
    const Verdict foreign = judge(facts, binary, gpu, is_foreign);
    const bool is_own_served =
        !any_in(binary.parts, is_meant) ||
        passes(judge(facts, binary, gpu, is_meant), {policy.partial, false, true});
    const bool is_foreign_served = (!any_in(binary.parts, is_foreign) && binary.hidden.empty()) ||
                                   outcome_under(foreign, {false, true}) == Outcome::sass ||
                                   ((policy.dispatch || policy.partial) && passes(foreign, policy));
    if (!is_own_served || !is_foreign_served) {
      add_once(result.unserved, gpu.title());
    }
  }
  result.is_ok = result.unserved.empty();
  return result;
}

PlanVerdict hold_to_images(const Binary &binary, const Images &planned, Policy policy) {
  const Images held = totals_of(binary.parts).images;
  PlanVerdict result{false, false, without(planned, held), without(held, planned), {}, {}};
  const Images expected = without(planned, result.missing);
  const GeneralCode general = general_code(binary);
  bool is_general_even = true;
  for (const Part &part : binary.parts) {
    const bool counts = !part.is_device_linked() || part.holds != Holds::data;
    Images lacking = counts ? without(expected, as_planned(part.holders())) : Images();
    is_general_even &= lacking.empty() || general.parts.count(&part) == 0;
    result.uneven.merge(lacking);
  }
  result.is_ok = result.missing.empty() && result.surplus.empty() &&
                 (result.uneven.empty() || policy.partial || (policy.dispatch && is_general_even));
  return result;
}

PlannedSource planned_source(const Record &record) {
  PlannedSource source{
      record.value(), record.text("group"), parse_images(record.text("images")), {}};
  for (const std::string &number : split(record.text("gpus"), " ")) {
    source.gpus.push_back(static_cast<int>(leading_number(number)));
  }
  return source;
}

const PlannedSource *source_of(const std::string &object,
                               const std::vector<PlannedSource> &sources) {
  const Words wanted = names_backwards(object.substr(0, object.rfind('.')));
  const PlannedSource *best = nullptr;
  // Of several, the one that is least deep has no more of its path in the object's name.
  std::pair<std::ptrdiff_t, Size> best_rank{0, ~Size{0}};
  for (const PlannedSource &source : sources) {
    Words names = names_backwards(source.file);
    if (!names.empty() && !wanted.empty() && names[0] != wanted[0]) {
      names[0].resize(std::min(names[0].size(), names[0].rfind('.')));
    }
    const auto differs = std::mismatch(names.begin(), names.end(), wanted.begin(), wanted.end());
    const std::pair<std::ptrdiff_t, Size> rank{differs.first - names.begin(), ~Size{names.size()}};
    if (rank > best_rank) {
      best = &source;
      best_rank = rank;
    }
  }
  return best;
}

} // namespace gencode
