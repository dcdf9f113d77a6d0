#include "judge/verdict.hpp"

#include "base/lists.hpp"
#include "model/kernel_names.hpp"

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

std::string unread_phrase(const Totals &parts, const std::string &reason) {
  return (parts.members.empty() ? count_of(parts.units, "unit") : join(parts.members, ", ")) +
         ": " + reason;
}

// Gathers a verdict part by part.
class Trial {
public:
  Trial(const Facts &facts, const Binary &binary, const Gpu &gpu)
      : facts_(facts), binary_(binary), gpu_(gpu) {}

  Verdict run() {
    verdict_.runtime_is_too_new =
        gpu_.driver.is_known() && gpu_.driver.major < binary_.toolkit.major;
    for (const Part &part : binary_.parts) {
      add(part, judge_part(facts_, part, gpu_));
    }
    note_unread();
    verdict_.is_mostly_hollow = is_mostly_hollow(verdict_.hollow, kernels_);
    for (const auto &[name, state] : selected_) {
      const KernelState here = verdict_.runtime_is_too_new ? KernelState::missing : state;
      verdict_.selected.push_back({name, here});
      verdict_.lacks_selected |= here != KernelState::real;
    }
    verdict_.outcome = outcome();
    if (verdict_.outcome == Outcome::none) {
      verdict_.images.clear();
      verdict_.isa = {};
    } else {
      verdict_.as_library = as_library();
    }
    add_notes();
    return std::move(verdict_);
  }

private:
  void add(const Part &part, const PartVerdict &got) {
    kernels_ += part.kernels;
    has_kernels_ |= part.holds != Holds::data;
    offered_.insert(part.images.begin(), part.images.end());
    ++count_[got.service];
    if (part.is_selected) {
      for (const std::string &name : part.names) {
        KernelState &state = selected_[demangle(name)];
        state = std::max(state, got.state);
      }
    }
    if (is_hollow(got.state)) {
      add_hollow(part, got, verdict_.hollow);
    }
    switch (got.service) {
    case Service::served:
      runs_kernels_ |= part.holds != Holds::data;
      verdict_.images.insert(*got.image);
      verdict_.isa = std::max(verdict_.isa, got.image->isa);
      break;
    case Service::hole:
      if (got.state == KernelState::refused) {
        add_once(verdict_.notes,
                 "its PTX (" + got.image->name() +
                     ") has more than 48 KiB of static shared memory, which no driver compiles");
      }
      verdict_.missing.add(part);
      // A hole in a device link is cured by building its input for the GPU; any other is the
      // code's doing.
      verdict_.is_built_for_gpu &= !part.is_device_linked() || is_for(part.inputs, gpu_.number);
      break;
    case Service::lacking:
      verdict_.missing.add(part);
      verdict_.missing_units += part.units;
      verdict_.is_built_for_gpu &=
          is_for(images_of_kind(part.images, ImageKind::sass), gpu_.number);
      break;
    case Service::doubtful:
      verdict_.only_rename_is_open &=
          loading_of(facts_, *got.image, gpu_).reason == Reason::renamed_chip;
      verdict_.is_built_for_gpu &=
          is_for(images_of_kind(part.images, ImageKind::sass), gpu_.number);
      break;
    default:
      (got.service == Service::lto ? lto_ : unknown_).add(part);
    }
  }

  [[nodiscard]] bool is_dropped() const {
    const Version last = facts_.architecture(gpu_.number).last_driver;
    return last.is_known() && last < gpu_.driver;
  }

  [[nodiscard]] bool has(Service service) const { return count_.count(service) != 0; }

  void note_unread() {
    verdict_.awaits_link = has(Service::lto);
    if (has(Service::unknown)) {
      verdict_.unread.push_back(
          unread_phrase(unknown_, images_of_kind(offered_, ImageKind::unknown).empty()
                                      ? "only Tile IR, which the driver may compile"
                                      : "an image of an unknown kind"));
    }
    if (has(Service::lto)) {
      verdict_.unread.push_back(
          unread_phrase(lto_, "only LTO code, which no GPU runs until it is linked"));
    }
    if (!binary_.hidden.empty()) {
      Words names = binary_.hidden;
      std::replace(names.begin(), names.end(), std::string(), binary_.name);
      verdict_.unread.push_back(some_of(names, 3) + ": the host compiler's LTO hides the GPU code");
    }
    verdict_.only_rename_is_open &= !has(Service::unknown) && binary_.hidden.empty();
  }

  [[nodiscard]] Outcome outcome() const {
    // Variables serve no GPU by themselves, in a file that has kernels.
    const bool runs = has_kernels_ ? runs_kernels_ : has(Service::served);
    const bool is_open = has(Service::doubtful) || !verdict_.unread.empty();
    if (verdict_.runtime_is_too_new || is_dropped() || (!runs && !is_open)) {
      return Outcome::none;
    }
    if (verdict_.is_mostly_hollow ||
        (runs && (has(Service::hole) || has(Service::lacking) || verdict_.lacks_selected))) {
      return Outcome::partial;
    }
    if (is_open) {
      return Outcome::uncertain;
    }
    return images_of_kind(verdict_.images, ImageKind::ptx).empty() ? Outcome::sass : Outcome::ptx;
  }

  Outcome as_library() {
    Size majors = 0;
    const std::vector<const Part *> widest = widest_parts(binary_, majors);
    Size served = 0;
    bool has_hole = false;
    bool is_open = false;
    for (const Part *part : widest) {
      const PartVerdict got = judge_part(facts_, *part, gpu_);
      has_hole |= got.service == Service::hole;
      is_open |= got.service == Service::doubtful || got.service == Service::unknown;
      if (got.service == Service::served) {
        ++served;
        verdict_.library_images.insert(*got.image);
      }
    }
    if (served == 0) {
      return is_open ? Outcome::uncertain : Outcome::none;
    }
    if (const Images sass = images_of_kind(verdict_.library_images, ImageKind::sass);
        majors < 2 && !sass.empty()) {
      verdict_.library_images = sass;
    }
    // LTO code is left out where it is a library's own business, and no input to a link.
    const bool awaits_link = has(Service::lto) && binary_.kind != BinaryKind::linked && majors < 2;
    const bool is_whole = majors < 2 ? !has_hole : served == widest.size();
    if (!is_whole || awaits_link || has(Service::unknown) || !binary_.hidden.empty() ||
        verdict_.is_mostly_hollow) {
      return Outcome::partial;
    }
    return images_of_kind(verdict_.library_images, ImageKind::ptx).empty() ? Outcome::sass
                                                                           : Outcome::ptx;
  }

  void add_notes() {
    for (const Image &image : offered_) {
      const Reason reason = loading_of(facts_, image, gpu_).reason;
      if (reason != Reason::plain &&
          (verdict_.outcome > Outcome::ptx || reason == Reason::needs_new_name)) {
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
    if (verdict_.runtime_is_too_new) {
      verdict_.notes.push_back("the file is from CUDA " + binary_.toolkit.str() +
                               ", which a driver for CUDA " + gpu_.driver.str() + " does not run");
    }
  }

  const Facts &facts_;
  const Binary &binary_;
  const Gpu &gpu_;
  Verdict verdict_;
  std::map<Service, Size> count_;
  std::map<std::string, KernelState> selected_;
  Images offered_;
  Totals lto_;
  Totals unknown_;
  Size kernels_ = 0;
  bool has_kernels_ = false;
  bool runs_kernels_ = false;
};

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

Verdict judge(const Facts &facts, const Binary &binary, const Gpu &gpu) {
  return Trial(facts, binary, gpu).run();
}

bool is_mostly_hollow(const Hollow &hollow, Size all) {
  constexpr Size fifths = 5;
  return hollow.suspects * fifths > all * 4 || (all > 0 && hollow.kernels == all);
}

std::vector<const Part *> widest_parts(const Binary &binary, Size &majors) {
  const bool has_kernels =
      any_in(binary.parts, [](const Part &part) { return part.holds != Holds::data; });
  std::vector<const Part *> widest;
  majors = 1;
  for (const Part &part : binary.parts) {
    const Size own = part.holds == Holds::data && has_kernels ? 0 : majors_of(part);
    if (own > majors) {
      majors = own;
      widest.clear();
    }
    if (own == majors) {
      widest.push_back(&part);
    }
  }
  return widest;
}

} // namespace gencode
