// The verdict on a build's products, for one GPU.
#include "judge/phrases.hpp"
#include "run/products/products.hpp"

namespace gencode {
namespace {

// A program chooses by GPU whether to load such a file, as it chooses among kernels.
bool is_loaded_on_demand(const Binary &binary) {
  const std::string name = to_text(to_path(binary.name).filename());
  return binary.kind == BinaryKind::image || contains_any(name, {".cpython-", ".abi3.", ".pyd"});
}

// Judges one binary of a product: its own code strictly, and what it took ready-made as a library.
class ProductTrial {
public:
  ProductTrial(const Facts &facts, const Build &build, const Binary &binary, const Gpu &gpu,
               const RunOptions &options)
      : facts_(facts), build_(build), binary_(binary), gpu_(gpu), options_(options) {}

  ProductVerdict run() {
    std::set<const Part *> narrowed;
    for (const Part &part : binary_.parts) {
      if (is_own(part) && is_for_other_gpus(part)) {
        narrowed.insert(&part);
        add_once(result_.narrowed, build_.maker_of(part).name);
      }
    }
    std::set<Outcome> outcomes;
    for (const bool own : {true, false}) {
      const auto counts = [&](const Part &part) {
        return is_own(part) == own && narrowed.count(&part) == 0;
      };
      if (any_in(binary_.parts, counts)) {
        outcomes.insert(
            add(judge(facts_, binary_, gpu_, counts), {options_.allows_partial, !own, true}));
      }
    }
    // With neither, all of it has been declared to be for other GPUs.
    if (!outcomes.empty()) {
      result_.outcome =
          std::min(*outcomes.rbegin(), outcomes.size() > 1 ? Outcome::partial : Outcome::none);
      result_.is_ok |= result_.outcome == Outcome::partial && options_.allows_partial;
    }
    return std::move(result_);
  }

private:
  [[nodiscard]] bool is_own(const Part &part) const {
    return !part.is_embedded && build_.maker_of(part).origin != Origin::ready_made;
  }

  [[nodiscard]] bool falls_short(const Part &part) const {
    const Service service = judge_part(facts_, part, gpu_).service;
    return service == Service::hole || service == Service::lacking;
  }

  // Whatever a device link or a guard has made of it.
  [[nodiscard]] bool is_compiled_for_gpu(const Part &part) const {
    return picked_image(facts_, images_of_kind(part.compiled(), ImageKind::sass), gpu_) != nullptr;
  }

  // The variables for a single arch have been given the lowest.
  [[nodiscard]] bool is_only_for_lowest(const Part &part) const {
    return !options_.planned.empty() && all_in(part.images, [this](const Image &image) {
      return image.arch == options_.planned.begin()->arch;
    });
  }

  // A source for a or f archs alone is, if other code serves the GPU, and shows that the build
  // knows more archs than the one that it was given.
  [[nodiscard]] bool is_for_other_gpus(const Part &part) const {
    const auto has_general_code = [&](const Binary &binary) {
      return any_in(binary.parts, [&](const Part &other) {
        return is_own(other) && other.holds != Holds::data && !falls_short(other) &&
               !(is_only_for_lowest(part) && is_only_for_lowest(other));
      });
    };
    const auto is_served_beside = [&](const Product &product) {
      return is_loaded_on_demand(binary_) && any_in(product.binaries, has_general_code);
    };
    const Maker &maker = build_.maker_of(part);
    return !is_compiled_for_gpu(part) && falls_short(part) &&
           (maker.is_declared ||
            (maker.is_current && has_only_suffixes(part) &&
             (has_general_code(binary_) || any_in(build_.products, is_served_beside))));
  }

  [[nodiscard]] Cause cause_of(const Gap &gap, const Verdict &verdict) const {
    const Part &part = *gap.part;
    const Maker &maker = build_.maker_of(part);
    // --force gives a call that makes bare PTX no machine code.
    const bool stays_ptx = part.is_embedded || ends_with(maker.object, ".ptx");
    if (verdict.has(Reason::zstd_too_new) || (verdict.has(Reason::ptx_too_new) && stays_ptx)) {
      return Cause::driver;
    }
    if (gap.service == Service::unknown) {
      return Cause::unread;
    }
    if (gap.service == Service::hole && gap.image->arch == gpu_.number &&
        is_compiled_for_gpu(part)) {
      return Cause::guard;
    }
    if (maker.origin == Origin::ready_made || maker.origin == Origin::unwatched) {
      return maker.origin == Origin::unwatched ? Cause::unwatched : Cause::ready_made;
    }
    if (maker.is_current && has_only_suffixes(part) && !is_compiled_for_gpu(part)) {
      return Cause::suffixes;
    }
    return maker.origin == Origin::kept ? Cause::kept : Cause::archs;
  }

  void blame(const Part &part, Cause cause) {
    result_.causes.insert(cause);
    const Maker &maker = build_.maker_of(part);
    std::string name = cause == Cause::kept ? maker.object : maker.name;
    name = name.empty() ? join(part.members, ", ") : name;
    if (!part.names.empty() && (name.empty() || cause == Cause::guard)) {
      const std::string kernel = "kernel " + bare_name(demangle(part.names.front()));
      name = name.empty() ? kernel : name + " (" + kernel + ')';
    }
    add_once(result_.lacking, name.empty() ? "a unit without kernels" : name);
  }

  Outcome add(const Verdict &verdict, Policy policy) {
    const Outcome outcome = outcome_under(verdict, policy);
    result_.loaded.merge(
        as_planned(outcome == verdict.outcome ? verdict.images : verdict.general_images));
    result_.is_ok &= passes(verdict, policy);
    if (verdict.is_mostly_hollow || (verdict.hollow.kernels > 0 && !policy.dispatch)) {
      result_.hollow = describe_hollow(verdict);
    }
    if (verdict.is_mostly_hollow) {
      result_.hollow += "; " + cure_for_hollow(facts_, verdict.hollow, gpu_);
      // Code for an older arch may be hollow where the GPU's own would not be.
      const bool may_be_archs = lacks_suffix(facts_, verdict.hollow, gpu_) ||
                                !any_in(verdict.hollow.loaded, [this](const Image &one) {
                                  return one.arch == gpu_.number;
                                });
      result_.causes.insert(!may_be_archs     ? Cause::guard
                            : policy.dispatch ? Cause::ready_made
                                              : Cause::archs);
    }
    if (outcome <= Outcome::ptx) {
      return outcome;
    }
    if (outcome == Outcome::none && !verdict.gaps.empty()) {
      add_once(result_.notes, "it " + describe_lack(facts_, binary_, verdict, gpu_));
    }
    append(result_.notes, verdict.notes);
    if (verdict.has(Reason::runtime_too_new)) {
      result_.causes.insert(Cause::driver);
    }
    for (const Gap &gap : verdict.gaps) {
      if (gap.service == Service::doubtful) {
        result_.loaded.insert(gap.image->as_planned());
      }
      if (!gap.is_best_possible) {
        blame(*gap.part, cause_of(gap, verdict));
      }
    }
    return outcome;
  }

  const Facts &facts_;
  const Build &build_;
  const Binary &binary_;
  const Gpu &gpu_;
  const RunOptions &options_;
  ProductVerdict result_;
};

} // namespace

BuildVerdict judge_build(const Facts &facts, const Build &build, const Gpu &gpu,
                         const RunOptions &options) {
  BuildVerdict result{gpu, {}, Outcome::none, {}, false};
  Outcome worst = Outcome::sass;
  for (const Product &product : build.products) {
    const std::vector<ProductVerdict> choices = each_of(product.binaries, [&](const Binary &one) {
      return ProductTrial(facts, build, one, gpu, options).run();
    });
    ProductVerdict &best = result.products.emplace_back(
        *std::min_element(choices.begin(), choices.end(), [](auto &one, auto &other) {
          return std::pair(!one.is_ok, one.outcome) < std::pair(!other.is_ok, other.outcome);
        }));
    best.product = &product;
    result.loaded.insert(best.loaded.begin(), best.loaded.end());
    result.outcome = std::min(result.outcome, best.outcome);
    // One that is none and passes has been declared to be for other GPUs.
    worst = best.outcome == Outcome::none && best.is_ok ? worst : std::max(worst, best.outcome);
  }
  if (result.outcome != Outcome::none) {
    result.outcome = std::min(worst, Outcome::partial);
    result.is_ok = all_in(result.products, &ProductVerdict::is_ok) ||
                   (result.outcome == Outcome::partial && options.allows_partial);
  }
  return result;
}

} // namespace gencode
