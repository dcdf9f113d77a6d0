#include "products/product.hpp"

#include "base/lists.hpp"
#include "model/kernel_names.hpp"

#include <optional>

namespace gencode {
namespace {

// nvcc's -arch=sm_90a adds plain PTX, which does not make the code general.
bool has_only_suffixes(const Part &part) {
  const Images &images = part.is_device_linked() ? part.inputs : part.images;
  return all_in(images, [&](const Image &image) {
    return image.suffix != Suffix::none ||
           (image.kind == ImageKind::ptx && any_in(images, [&](const Image &other) {
              return other.arch == image.arch && other.suffix != Suffix::none;
            }));
  });
}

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
  ProductTrial(const Facts &facts, const Build &build, const Gpu &gpu, bool allow_partial)
      : facts_(facts), build_(build), gpu_(gpu), allow_partial_(allow_partial) {}

  Finding run(const Binary &binary) {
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
    set_narrowed_aside(own);
    finding_.held = totals_of(binary.parts).images;
    finding_.is_ok = true;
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
      finding_.outcome = *worst == Outcome::none && *best != *worst ? Outcome::partial : *worst;
      finding_.is_ok |= finding_.outcome == Outcome::partial && allow_partial_;
    }
    return std::move(finding_);
  }

private:
  [[nodiscard]] bool is_own(const Part &part) const {
    return !part.is_embedded && build_.maker_of(part).origin != Origin::ready_made;
  }

  // When the oldest object was written that serves the GPU in <own>, or beside it.
  [[nodiscard]] std::optional<Size> oldest_serving_object(const Binary &own) const {
    std::vector<const Binary *> binaries{&own};
    for (const Product &product : build_.products) {
      for (const Binary &other : product.binaries) {
        if (is_loaded_on_demand(own)) {
          binaries.push_back(&other);
        }
      }
    }
    std::optional<Size> oldest;
    for (const Binary *binary : binaries) {
      for (const Part &part : binary->parts) {
        if (is_own(part) && part.holds != Holds::data &&
            !falls_short(judge_part(facts_, part, gpu_).service)) {
          const Size written = build_.maker_of(part).written;
          oldest = std::min(oldest.value_or(written), written);
        }
      }
    }
    return oldest;
  }

  void set_narrowed_aside(Binary &own) {
    const std::optional<Size> oldest_serving =
        any_in(own.parts, has_only_suffixes) ? oldest_serving_object(own) : std::nullopt;
    own.parts = those_in(own.parts, [&](const Part &part) {
      const Maker &maker = build_.maker_of(part);
      // An object that is younger than one for this GPU is not left over from another request.
      const bool is_meant =
          oldest_serving && has_only_suffixes(part) &&
          (maker.origin != Origin::stale || maker.is_current || *oldest_serving < maker.written);
      const bool is_narrowed = (maker.is_declared || is_meant) && !is_compiled_for_gpu(part) &&
                               falls_short(judge_part(facts_, part, gpu_).service);
      if (is_narrowed) {
        finding_.narrowed.emplace(part.id, maker);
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
    const Origin origin = is_own(part) ? build_.maker_of(part).origin : Origin::ready_made;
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
    switch (origin) {
    case Origin::ready_made:
      return Cause::ready_made;
    case Origin::stale:
      return Cause::stale;
    case Origin::unwatched:
      return Cause::unwatched;
    default:
      return has_only_suffixes(part) && !is_compiled_for_gpu(part) ? Cause::suffixes : Cause::archs;
    }
  }

  void blame(const Part &part, const PartVerdict &got) {
    const Cause cause = cause_of(part, got);
    finding_.causes.insert(cause);
    const Totals totals = totals_of({part});
    const std::string kernel = totals.names.empty() ? "" : bare_name(totals.names.front());
    std::string name = is_own(part) ? build_.maker_of(part).name : join(totals.members, ", ");
    if (name.empty() || cause == Cause::guard) {
      name +=
          kernel.empty() ? "" : (name.empty() ? "kernel " + kernel : " (kernel " + kernel + ')');
    }
    add_once(finding_.lacking, name.empty() ? "a unit without kernels" : name);
  }

  Outcome add(const Binary &binary, Allowed allowed) {
    const Verdict verdict = judge(facts_, binary, gpu_);
    const bool dispatches = allowed.dispatch && verdict.dispatches();
    const Images &loaded = dispatches ? verdict.library_images : verdict.images;
    finding_.loaded.merge(as_planned(loaded));
    finding_.is_ok &= passes(verdict, allowed);
    if (dispatches) {
      return images_of_kind(loaded, ImageKind::ptx).empty() ? Outcome::sass : Outcome::ptx;
    }
    for (const std::string &note : verdict.outcome > Outcome::ptx ? verdict.notes : Words()) {
      add_once(finding_.notes, note);
    }
    if (verdict.runtime_is_too_new) {
      finding_.causes.insert(Cause::driver);
    }
    for (const Part &part : binary.parts) {
      const PartVerdict got = judge_part(facts_, part, gpu_);
      const bool is_best_possible =
          got.service == Service::lto ||
          (got.service == Service::doubtful && verdict.only_rename_is_open);
      if (got.service == Service::doubtful) {
        finding_.loaded.insert(got.image->as_planned());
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
  bool allow_partial_;
  Finding finding_;
};

bool is_better(const Finding &one, const Finding &other) {
  return std::pair(!one.is_ok, one.outcome) < std::pair(!other.is_ok, other.outcome);
}

void count_hollow(const Facts &facts, const Build &build, const std::set<const Binary *> &binaries,
                  GpuFindings &result) {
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

Outcome overall_outcome(const std::vector<Finding> &findings) {
  Outcome best = Outcome::none;
  Outcome worst = Outcome::sass;
  for (const Finding &finding : findings) {
    best = std::min(best, finding.outcome);
    // (One that is none and passes has been declared to be for other GPUs.)
    if (finding.outcome != Outcome::none || !finding.is_ok) {
      worst = std::max(worst, finding.outcome);
    }
  }
  return best == Outcome::none ? best : std::min(worst, Outcome::partial);
}

} // namespace

const Maker &Build::maker_of(const Part &part) const {
  static const Maker nobody;
  const auto found = makers.find(part.id);
  return found == makers.end() ? nobody : found->second;
}

GpuFindings judge_build(const Facts &facts, const Build &build, const Gpu &gpu,
                        bool allow_partial) {
  GpuFindings result;
  result.gpu = gpu;
  std::vector<const Binary *> chosen;
  for (const Product &product : build.products) {
    for (const Binary &binary : product.binaries) {
      Finding finding = ProductTrial(facts, build, gpu, allow_partial).run(binary);
      finding.product = &product;
      if (&binary == &product.binaries.front()) {
        result.findings.push_back(std::move(finding));
        chosen.push_back(&binary);
      } else if (is_better(finding, result.findings.back())) {
        result.findings.back() = std::move(finding);
        chosen.back() = &binary;
      }
    }
  }
  // Of what was there already, some may be left from other builds.
  const auto serves_gpu = [](const Finding &one) {
    return one.is_ok && one.outcome != Outcome::none;
  };
  const bool is_choosy = build.is_unchanged && any_in(result.findings, serves_gpu);
  std::set<const Binary *> counted;
  for (Size index = 0; index < chosen.size(); ++index) {
    if (!is_choosy || result.findings[index].is_ok) {
      counted.insert(chosen[index]);
      result.loaded.insert(result.findings[index].loaded.begin(),
                           result.findings[index].loaded.end());
    }
  }
  if (is_choosy) {
    result.findings = those_in(result.findings, serves_gpu);
  }
  count_hollow(facts, build, counted, result);
  result.outcome = overall_outcome(result.findings);
  const bool is_hollow = is_mostly_hollow(result.hollow, result.kernels);
  if (is_hollow) {
    result.outcome = std::max(result.outcome, Outcome::partial);
  }
  result.is_ok = result.outcome == Outcome::partial && allow_partial;
  result.is_ok |= result.outcome != Outcome::none && !is_hollow &&
                  all_in(result.findings, [](const Finding &one) { return one.is_ok; });
  return result;
}

} // namespace gencode
