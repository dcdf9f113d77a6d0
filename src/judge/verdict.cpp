#include "judge/verdict.hpp"

#include "binary/binary.hpp"

namespace gencode {
namespace {

bool is_for(const Images &images, int number) {
  return any_in(images, [number](const Image &image) { return image.arch == number; });
}

Size majors_of(const Part &part) {
  std::set<int> majors;
  for (const Image &image : part.is_device_linked() ? part.holders() : part.images) {
    if (image.kind != ImageKind::lto && image.kind != ImageKind::tile) {
      majors.insert(major_of(image.arch));
    }
  }
  return majors.size();
}

void add_hollow(const Part &part, const PartVerdict &got, Hollow &hollow) {
  const auto is_real = [&](const Image &image) {
    // (The PTX that the loaded image was made from is no better, whatever it looks like.)
    return part.places.at(image) == KernelState::real &&
           image.arch_name() != got.image->arch_name();
  };
  const Images real_in = those_in(part.holders(), is_real);
  const bool is_suspect = got.state != KernelState::empty || !real_in.empty();
  // Those that tell are named first.
  if (is_suspect && hollow.suspects == 0) {
    hollow.names.clear();
  }
  if (is_suspect || hollow.suspects == 0) {
    for (Size at = 0; at < part.names.size() && hollow.names.size() < 3; ++at) {
      add_once(hollow.names, demangle(part.names[at]));
    }
  }
  hollow.kernels += part.kernels;
  hollow.suspects += is_suspect ? part.kernels : 0;
  hollow.loaded.insert(got.image->as_planned());
  hollow.real_in.merge(as_planned(real_in));
  if (hollow.message.empty() && got.state != KernelState::empty) {
    hollow.message = part.message;
  }
}

Outcome outcome_of(const Images &loaded) {
  return images_of_kind(loaded, ImageKind::ptx).empty() ? Outcome::sass : Outcome::ptx;
}

// Gathers a verdict part by part.
class Trial {
public:
  Trial(const Facts &facts, const Binary &binary, const Gpu &gpu, const PartTest &counts)
      : facts_(facts), binary_(binary), gpu_(gpu), general_(general_code(binary, counts)) {
    if (gpu_.driver.is_known() && gpu_.driver.major < binary_.toolkit.major) {
      verdict_.reasons.insert(Reason::runtime_too_new);
    }
    for (const Part &part : binary_.parts) {
      if (!counts || counts(part)) {
        add(part, judge_part(facts_, part, gpu_));
      }
    }
  }

  Verdict finish() {
    for (Gap &gap : verdict_.gaps) {
      describe(gap);
    }
    note_unread();
    constexpr Size fifths = 5;
    verdict_.is_mostly_hollow =
        verdict_.hollow.suspects * fifths > verdict_.kernels * 4 ||
        (verdict_.kernels > 0 && verdict_.hollow.kernels == verdict_.kernels);
    for (const auto &[name, state] : selected_) {
      const KernelState here = verdict_.has(Reason::runtime_too_new) ? KernelState::missing : state;
      verdict_.selected.push_back({name, here});
      verdict_.lacks_selected |= here != KernelState::real;
    }
    verdict_.outcome = outcome();
    if (verdict_.outcome == Outcome::none) {
      verdict_.images = verdict_.general_images = {};
      verdict_.isa = {};
    }
    // Units for one major each are alternatives, and the program takes machine code first.
    if (const Images sass = images_of_kind(verdict_.general_images, ImageKind::sass);
        general_.majors < 2 && !sass.empty()) {
      verdict_.general_images = sass;
    }
    add_notes();
    return std::move(verdict_);
  }

private:
  void add(const Part &part, const PartVerdict &got) {
    verdict_.kernels += part.kernels;
    has_kernels_ |= part.holds != Holds::data;
    offered_.insert(part.images.begin(), part.images.end());
    for (Size at = 0; part.is_selected && at < part.names.size(); ++at) {
      KernelState &state = selected_[demangle(part.names[at])];
      state = std::max(state, got.state);
    }
    if (is_hollow(got.state)) {
      add_hollow(part, got, verdict_.hollow);
    }
    if (got.service == Service::served) {
      runs_kernels_ |= part.holds != Holds::data;
      verdict_.images.insert(*got.image);
      verdict_.isa = std::max(verdict_.isa, got.image->isa);
      if (general_.parts.count(&part) != 0) {
        verdict_.general_images.insert(*got.image);
      }
      return;
    }
    verdict_.gaps.push_back({got, &part});
    if (got.service == Service::hole || got.service == Service::lacking) {
      verdict_.missing.add(part);
      verdict_.missing_units += got.service == Service::lacking ? part.units : 0;
    }
    if (got.state == KernelState::refused) {
      add_once(verdict_.notes,
               "its PTX (" + got.image->name() +
                   ") has more than 48 KiB of static shared memory, which no driver compiles");
    }
  }

  void describe(Gap &gap) const {
    const Part &part = *gap.part;
    const bool is_hole = gap.service == Service::hole;
    const bool is_lto = gap.service == Service::lto;
    // LTO code is a library's own business, unless it is an input to a link.
    gap.is_general = gap.service == Service::unknown ||
                     (general_.parts.count(&part) != 0 && (general_.majors > 1 || is_hole)) ||
                     (is_lto && binary_.kind != BinaryKind::linked && general_.majors < 2);
    const bool is_newer =
        all_in(part.compiled(), [this](const Image &image) { return image.arch > gpu_.number; });
    gap.is_for_other_gpus = part.holds == Holds::data || part.is_embedded || is_lto ||
                            has_only_suffixes(part) ||
                            (is_newer && 2 * verdict_.missing.kernels <= verdict_.kernels);
    gap.is_best_possible =
        is_lto || (gap.service == Service::doubtful &&
                   loading_of(facts_, *gap.image, gpu_).reason == Reason::renamed_chip);
    // A hole in a device link is cured by building its input for the GPU; any other is the code's
    // doing.
    gap.is_built_for_gpu =
        is_hole ? !part.is_device_linked() || is_for(part.inputs, gpu_.number)
                : is_lto || gap.service == Service::unknown ||
                      is_for(images_of_kind(part.images, ImageKind::sass), gpu_.number);
  }

  [[nodiscard]] bool is_dropped() const {
    const Version last = facts_.architecture(gpu_.number).last_driver;
    return last.is_known() && last < gpu_.driver;
  }

  [[nodiscard]] bool has(Service service) const {
    return any_in(verdict_.gaps, [service](const Gap &gap) { return gap.service == service; });
  }

  void note_unread(Service service, const std::string &reason) {
    Totals parts;
    for (const Gap &gap : verdict_.gaps) {
      if (gap.service == service) {
        parts.add(*gap.part);
      }
    }
    if (has(service)) {
      verdict_.unread.push_back(
          (parts.members.empty() ? count_of(parts.units, "unit") : join(parts.members, ", ")) +
          ": " + reason);
    }
  }

  void note_unread() {
    note_unread(Service::unknown, images_of_kind(offered_, ImageKind::unknown).empty()
                                      ? "only Tile IR, which the driver may compile"
                                      : "an image of an unknown kind");
    note_unread(Service::lto, "only LTO code, which no GPU runs until it is linked");
    verdict_.has_hidden_code = !binary_.hidden.empty();
    if (verdict_.has_hidden_code) {
      Words names = binary_.hidden;
      std::replace(names.begin(), names.end(), std::string(), binary_.name);
      verdict_.unread.push_back(some_of(names, 3) + ": the host compiler's LTO hides the GPU code");
    }
  }

  [[nodiscard]] Outcome outcome() const {
    // Variables serve no GPU by themselves, in a file that has kernels.
    const bool runs = has_kernels_ ? runs_kernels_ : !verdict_.images.empty();
    const bool is_open = has(Service::doubtful) || !verdict_.unread.empty();
    if (verdict_.has(Reason::runtime_too_new) || is_dropped() || (!runs && !is_open)) {
      return Outcome::none;
    }
    if (verdict_.is_mostly_hollow ||
        (runs && (has(Service::hole) || has(Service::lacking) || verdict_.lacks_selected))) {
      return Outcome::partial;
    }
    return is_open ? Outcome::uncertain : outcome_of(verdict_.images);
  }

  void add_notes() {
    for (const Image &image : offered_) {
      const Reason reason = loading_of(facts_, image, gpu_).reason;
      if (reason != Reason::plain &&
          (verdict_.outcome > Outcome::ptx || reason == Reason::needs_new_name)) {
        verdict_.reasons.insert(reason);
        add_once(verdict_.notes, explain(facts_, reason, image, gpu_));
      }
    }
    append(verdict_.notes, verdict_.unread);
    if (gpu_.is_arm() && starts_with(binary_.machine, "x86")) {
      verdict_.notes.push_back("the file is for " + binary_.machine +
                               ", and this board's CPU is Arm");
    }
    if (is_dropped()) {
      verdict_.notes.push_back("this driver has dropped the GPU; install the one for " +
                               facts_.driver_name(facts_.architecture(gpu_.number).last_driver));
    }
    if (verdict_.has(Reason::runtime_too_new)) {
      verdict_.notes.push_back("the file is from CUDA " + binary_.toolkit.str() +
                               ", which a driver for CUDA " + gpu_.driver.str() + " does not run");
    }
  }

  const Facts &facts_;
  const Binary &binary_;
  const Gpu &gpu_;
  GeneralCode general_;
  Verdict verdict_;
  std::map<std::string, KernelState> selected_;
  Images offered_;
  bool has_kernels_ = false;
  bool runs_kernels_ = false;
};

// Whether <policy> leaves <gap> to a library that chooses its kernels by GPU.
bool is_left_to_library(const Verdict &verdict, const Gap &gap, Policy policy) {
  const bool is_aside = !gap.is_general && (policy.dispatch || policy.chooses ||
                                            (policy.other_gpus && gap.is_for_other_gpus));
  return !verdict.general_images.empty() &&
         (is_aside || (policy.chooses && gap.service == Service::hole));
}

} // namespace

const char *outcome_name(Outcome outcome) {
  constexpr const char *names[] = {"SASS", "PTX", "uncertain", "partial", "none"};
  return names[static_cast<int>(outcome)];
}

PartVerdict judge_part(const Facts &facts, const Part &part, const Gpu &gpu) {
  if (any_in(part.images, [](const Image &image) { return image.kind == ImageKind::unknown; })) {
    return {Service::unknown, nullptr, KernelState::unread};
  }
  if (const Image *image = picked_image(facts, part.images, gpu)) {
    const auto place = part.places.find(*image);
    const KernelState state = place == part.places.end() ? KernelState::missing : place->second;
    return {state < KernelState::refused ? Service::served : Service::hole, image, state};
  }
  if (!images_of_kind(part.images, ImageKind::tile).empty()) {
    return {Service::unknown, nullptr, KernelState::unread};
  }
  const Images holders = part.holders();
  if (const Image *image = picked_image(facts, holders, gpu, Loads::maybe)) {
    const auto place = part.places.find(*image);
    return {Service::doubtful, &place->first, place->second};
  }
  // A link may go by either of Thor's names.
  Images targets;
  for (const int number : {gpu.number, facts.architecture(gpu.number).other_name}) {
    targets.insert({number, Suffix::exact, ImageKind::sass, {}, false});
  }
  if (!linkable(facts, images_of_kind(part.images, ImageKind::lto), targets).empty()) {
    return {Service::lto, nullptr, KernelState::unread};
  }
  return {};
}

Verdict judge(const Facts &facts, const Binary &binary, const Gpu &gpu, const PartTest &counts) {
  return Trial(facts, binary, gpu, counts).finish();
}

bool Verdict::dispatches() const {
  return outcome > Outcome::ptx && outcome_under(*this, {false, true}) <= Outcome::ptx;
}

Outcome outcome_under(const Verdict &verdict, Policy policy) {
  const bool is_whole = !verdict.gaps.empty() && !verdict.is_mostly_hollow &&
                        !verdict.has_hidden_code && all_in(verdict.gaps, [&](const Gap &gap) {
                          return is_left_to_library(verdict, gap, policy);
                        });
  return is_whole ? outcome_of(verdict.general_images) : verdict.outcome;
}

bool passes(const Verdict &verdict, Policy policy) {
  const bool is_best_possible = verdict.outcome == Outcome::uncertain && !verdict.has_hidden_code &&
                                all_in(verdict.gaps, &Gap::is_best_possible);
  return !verdict.lacks_selected && (outcome_under(verdict, policy) <= Outcome::ptx ||
                                     (policy.partial && verdict.outcome == Outcome::partial) ||
                                     (policy.just_built && is_best_possible));
}

Version curing_driver(const Facts &facts, const Binary &binary, Gpu gpu, Policy policy) {
  const Version present = gpu.driver;
  const Version last = facts.architecture(gpu.number).last_driver;
  for (const Toolkit &toolkit : facts.toolkits()) {
    gpu.driver = toolkit.version;
    if (present.is_known() && present < gpu.driver && !(last.is_known() && last < gpu.driver) &&
        passes(judge(facts, binary, gpu), policy)) {
      return gpu.driver;
    }
  }
  return {};
}

GeneralCode general_code(const Binary &binary, const PartTest &counts) {
  const auto has_kernels = [&](const Part &part) {
    return part.holds != Holds::data && (!counts || counts(part));
  };
  const bool any_has_kernels = any_in(binary.parts, has_kernels);
  GeneralCode code;
  for (const Part &part : binary.parts) {
    const bool is_candidate = any_has_kernels ? has_kernels(part) : !counts || counts(part);
    const Size own = is_candidate ? majors_of(part) : 0;
    if (own > code.majors) {
      code = {{}, own};
    }
    if (own == code.majors) {
      code.parts.insert(&part);
    }
  }
  return code;
}

} // namespace gencode
