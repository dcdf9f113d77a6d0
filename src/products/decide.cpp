#include "products/decide.hpp"

#include "base/lists.hpp"
#include "model/kernel_names.hpp"

namespace gencode {
namespace {

bool falls_short(Service service) {
  return service == Service::hole || service == Service::lacking;
}

// A program chooses by GPU whether to load such a file, as it chooses among kernels.
bool is_loaded_on_demand(const Binary &binary) {
  const std::string name = to_text(to_path(binary.name).filename());
  return binary.kind == BinaryKind::image || contains_any(name, {".cpython-", ".abi3.", ".pyd"});
}

// Judges one binary of a product. Hollow kernels are counted over the whole build, and not here.
class ProductTrial {
public:
  ProductTrial(const Facts &facts, const Build &build, const Gpu &gpu, int lowest,
               bool allow_partial)
      : facts_(facts), build_(build), gpu_(gpu), lowest_(lowest), allow_partial_(allow_partial) {}

  ProductVerdict run(const Binary &binary) {
    Binary own = binary;
    Binary library = binary;
    own.parts.clear();
    library.parts.clear();
    library.hidden.clear();
    for (Part part : binary.parts) {
      for (auto &[image, state] : part.places) {
        state = KernelState::unread;
      }
      (is_own(part) ? own : library).parts.push_back(std::move(part));
    }
    a_source_may_be_for_other_gpus(own);
    result_.held = totals_of(binary.parts).images;
    result_.is_ok = true;
    std::vector<Outcome> outcomes;
    if (own.has_code()) {
      outcomes.push_back(add(own, {allow_partial_, false, true}));
    }
    if (library.has_code()) {
      outcomes.push_back(add(library, {allow_partial_, true, true}));
    }
    // (With neither, all of it has been declared to be for other GPUs.)
    if (!outcomes.empty()) {
      const auto [best, worst] = std::minmax_element(outcomes.begin(), outcomes.end());
      result_.outcome = *worst == Outcome::none && *best != *worst ? Outcome::partial : *worst;
      result_.is_ok |= result_.outcome == Outcome::partial && allow_partial_;
    }
    return std::move(result_);
  }

private:
  [[nodiscard]] bool is_own(const Part &part) const {
    return !part.is_embedded && build_.maker_of(part).origin != Origin::ready_made;
  }

  // Whether other code of <own>, or beside it, serves the GPU. With <beyond_lowest>, only such as
  // shows that the build knows more archs than the one that our variables gave it.
  [[nodiscard]] bool has_general_code(const Binary &own, bool beyond_lowest) const {
    const auto serves = [&](const Binary &binary) {
      return any_in(binary.parts, [&](const Part &part) {
        return is_own(part) && part.holds != Holds::data &&
               !(beyond_lowest && is_only_for_lowest(part)) &&
               !falls_short(judge_part(facts_, part, gpu_).service);
      });
    };
    return serves(own) ||
           (is_loaded_on_demand(own) && any_in(build_.products, [&](const Product &product) {
              return any_in(product.binaries, serves);
            }));
  }

  [[nodiscard]] bool is_only_for_lowest(const Part &part) const {
    return all_in(part.images, [this](const Image &image) { return image.arch == lowest_; });
  }

  void a_source_may_be_for_other_gpus(Binary &own) {
    const Binary whole = own;
    own.parts = those_in(own.parts, [&](const Part &part) {
      const Maker &maker = build_.maker_of(part);
      const bool is_narrowed =
          !is_compiled_for_gpu(part) && falls_short(judge_part(facts_, part, gpu_).service) &&
          (maker.is_declared || (maker.is_current && has_only_suffixes(part) &&
                                 has_general_code(whole, is_only_for_lowest(part))));
      if (is_narrowed) {
        add_once(result_.narrowed, maker.name);
      }
      return !is_narrowed;
    });
  }

  // Whatever a device link or a guard has made of it.
  [[nodiscard]] bool is_compiled_for_gpu(const Part &part) const {
    const Images &compiled = part.is_device_linked() ? part.inputs : part.images;
    return picked_image(facts_, images_of_kind(compiled, ImageKind::sass), gpu_) != nullptr;
  }

  [[nodiscard]] Cause cause_of(const Part &part, const PartVerdict &got) const {
    const Maker &maker = build_.maker_of(part);
    if (got.service == Service::unknown) {
      return Cause::unread;
    }
    if (any_in(part.images, [&](const Image &image) {
          return loading_of(facts_, image, gpu_).reason == Reason::zstd_too_new;
        })) {
      return Cause::driver;
    }
    if (got.service == Service::hole && got.image->arch == gpu_.number &&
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

  void blame(const Part &part, const PartVerdict &got) {
    const Cause cause = cause_of(part, got);
    result_.causes.insert(cause);
    const Totals totals = totals_of({part});
    const std::string kernel = totals.names.empty() ? "" : bare_name(totals.names.front());
    const Maker &maker = build_.maker_of(part);
    std::string name = cause == Cause::kept ? maker.object : maker.name;
    name = name.empty() ? join(totals.members, ", ") : name;
    if (name.empty() || cause == Cause::guard) {
      name +=
          kernel.empty() ? "" : (name.empty() ? "kernel " + kernel : " (kernel " + kernel + ')');
    }
    add_once(result_.lacking, name.empty() ? "a unit without kernels" : name);
  }

  Outcome add(const Binary &binary, Allowed allowed) {
    const Verdict verdict = judge(facts_, binary, gpu_);
    const bool dispatches = allowed.dispatch && verdict.dispatches();
    const Images &loaded = dispatches ? verdict.library_images : verdict.images;
    result_.loaded.merge(as_planned(loaded));
    result_.is_ok &= passes(verdict, allowed);
    if (dispatches) {
      return images_of_kind(loaded, ImageKind::ptx).empty() ? Outcome::sass : Outcome::ptx;
    }
    for (const std::string &note : verdict.outcome > Outcome::ptx ? verdict.notes : Words()) {
      add_once(result_.notes, note);
    }
    if (verdict.runtime_is_too_new) {
      result_.causes.insert(Cause::driver);
    }
    for (const Part &part : binary.parts) {
      const PartVerdict got = judge_part(facts_, part, gpu_);
      const bool is_best_possible =
          got.service == Service::lto ||
          (got.service == Service::doubtful && verdict.only_rename_is_open);
      if (got.service == Service::doubtful) {
        result_.loaded.insert(got.image->as_planned());
      }
      if (got.service != Service::served && !is_best_possible) {
        blame(part, got);
      }
    }
    return verdict.outcome;
  }

  const Facts &facts_;
  const Build &build_;
  const Gpu &gpu_;
  int lowest_;
  bool allow_partial_;
  ProductVerdict result_;
};

bool is_better(const ProductVerdict &one, const ProductVerdict &other) {
  return std::pair(!one.is_ok, one.outcome) < std::pair(!other.is_ok, other.outcome);
}

void hollow_kernels_count_over_the_whole_build(const Facts &facts, const Build &build,
                                               const std::set<const Binary *> &binaries,
                                               BuildVerdict &result) {
  std::set<PartKey> counted;
  Binary made;
  for (const Binary *binary : binaries) {
    // A vendor's library has its own hollow kernels, and knows when not to launch them.
    const auto is_own = [&](const Part &part) {
      return build.maker_of(part).origin != Origin::ready_made;
    };
    const bool tells_origins = any_in(binary->parts, is_own);
    for (const Part &part : binary->parts) {
      if ((is_own(part) || !tells_origins) &&
          !falls_short(judge_part(facts, part, result.gpu).service) &&
          counted.insert(part).second) {
        made.parts.push_back(part);
      }
    }
  }
  result.kernels = totals_of(made.parts).kernels;
  result.hollow = judge(facts, made, result.gpu).hollow;
}

Outcome overall_outcome(const std::vector<ProductVerdict> &products) {
  Outcome best = Outcome::none;
  Outcome worst = Outcome::sass;
  for (const ProductVerdict &verdict : products) {
    best = std::min(best, verdict.outcome);
    // (One that is none and passes has been declared to be for other GPUs.)
    if (verdict.outcome != Outcome::none || !verdict.is_ok) {
      worst = std::max(worst, verdict.outcome);
    }
  }
  return best == Outcome::none ? best : std::min(worst, Outcome::partial);
}

} // namespace

BuildVerdict judge_build(const Facts &facts, const Build &build, const Gpu &gpu, int lowest,
                         bool allow_partial) {
  BuildVerdict result;
  result.gpu = gpu;
  std::vector<const Binary *> chosen;
  for (const Product &product : build.products) {
    for (const Binary &binary : product.binaries) {
      ProductVerdict verdict = ProductTrial(facts, build, gpu, lowest, allow_partial).run(binary);
      verdict.product = &product;
      if (&binary == &product.binaries.front()) {
        result.products.push_back(std::move(verdict));
        chosen.push_back(&binary);
      } else if (is_better(verdict, result.products.back())) {
        result.products.back() = std::move(verdict);
        chosen.back() = &binary;
      }
    }
  }
  // Of what was there already, some may be left from other builds.
  const auto serves_gpu = [](const ProductVerdict &one) {
    return one.is_ok && one.outcome != Outcome::none;
  };
  const bool one_product_is_enough = build.is_guessed && any_in(result.products, serves_gpu);
  std::set<const Binary *> counted;
  for (Size index = 0; index < chosen.size(); ++index) {
    if (!one_product_is_enough || result.products[index].is_ok) {
      counted.insert(chosen[index]);
      result.loaded.insert(result.products[index].loaded.begin(),
                           result.products[index].loaded.end());
    }
  }
  if (one_product_is_enough) {
    result.products = those_in(result.products, serves_gpu);
  }
  hollow_kernels_count_over_the_whole_build(facts, build, counted, result);
  result.outcome = overall_outcome(result.products);
  const bool is_hollow = is_mostly_hollow(result.hollow, result.kernels);
  if (is_hollow) {
    result.outcome = std::max(result.outcome, Outcome::partial);
  }
  result.is_ok = result.outcome == Outcome::partial && allow_partial;
  result.is_ok |= result.outcome != Outcome::none && !is_hollow &&
                  all_in(result.products, [](const ProductVerdict &one) { return one.is_ok; });
  return result;
}

} // namespace gencode
