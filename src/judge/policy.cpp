#include "judge/policy.hpp"

#include "base/lists.hpp"

namespace gencode {
namespace {

struct Rule {
  Outcome outcome;
  bool Allowed::*option;              // that must be given, if any
  bool (*condition)(const Verdict &); // that must hold, if any
};

bool dispatches(const Verdict &verdict) { return verdict.dispatches(); }

// CUDA 12 has nothing better for Thor, and LTO code for the GPU is all that a compile can give.
bool is_best_possible(const Verdict &verdict) {
  return verdict.only_rename_is_open && verdict.missing.units == 0 && verdict.missing.kernels == 0;
}

// A verdict passes by any of these rows.
constexpr Rule rules[] = {
    {Outcome::sass, nullptr, nullptr},
    {Outcome::ptx, nullptr, nullptr},
    {Outcome::partial, &Allowed::partial, nullptr},
    {Outcome::partial, &Allowed::dispatch, dispatches},
    {Outcome::uncertain, &Allowed::dispatch, dispatches},
    {Outcome::uncertain, &Allowed::building, is_best_possible},
};

} // namespace

bool passes(const Verdict &verdict, Allowed allowed) {
  return !verdict.lacks_selected && any_in(rules, [&](const Rule &rule) {
    return rule.outcome == verdict.outcome && (rule.option == nullptr || allowed.*rule.option) &&
           (rule.condition == nullptr || rule.condition(verdict));
  });
}

Version curing_driver(const Facts &facts, const Binary &binary, Gpu gpu, Allowed allowed) {
  const Version present = gpu.driver;
  const Version last = facts.architecture(gpu.number).last_driver;
  for (const Toolkit &toolkit : facts.toolkits()) {
    gpu.driver = toolkit.version;
    if (present.is_known() && present < gpu.driver && !(last.is_known() && last < gpu.driver) &&
        passes(judge(facts, binary, gpu), allowed)) {
      return gpu.driver;
    }
  }
  return {};
}

} // namespace gencode
