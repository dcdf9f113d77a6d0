#include "judge/release.hpp"

#include "base/lists.hpp"

namespace gencode {
namespace {

using Files = std::vector<const Shipped *>;

// Files that go by one name in both releases are compared too, and "" names all. A name has no
// version or Python tag.
std::map<std::string, Files> by_name(const Release &release) {
  std::map<std::string, Files> groups;
  for (const Shipped &file : release) {
    const Words names = split('/' + file.path, "/");
    const std::string name = names.empty() ? "" : names.back();
    const std::string stem = '/' + name.substr(0, name.find_first_of(".-"));
    groups[""].push_back(&file);
    groups[stem].push_back(&file);
    if (names.size() > 1) {
      groups[names[names.size() - 2] + stem].push_back(&file);
    }
  }
  return groups;
}

class Comparison {
public:
  Comparison(const Facts &facts, const Gpu &gpu)
      : gpu_(gpu), needs_arm_(gpu.is_arm() || facts.architecture(gpu.number).is_arm) {}

  [[nodiscard]] Reach reach(const Shipped *file) const {
    const auto found = file->reach.find(gpu_.number);
    const bool is_ruled_out = needs_arm_ && file->cpu == "x86-64";
    return is_ruled_out || found == file->reach.end() ? Reach() : found->second;
  }

  // The general code of some <files> is in those that are built for the most majors, and the worst
  // of them decides. Files for one major each are alternatives.
  [[nodiscard]] const Shipped *deciding(const Files &files) const {
    const auto rank = [this](const Shipped *file) {
      const int worth = 2 * static_cast<int>(reach(file).extent) - (reach(file).is_by_ptx ? 1 : 0);
      return std::pair(std::max<Size>(file->majors, 1), file->majors > 1 ? -worth : worth);
    };
    return *std::max_element(files.begin(), files.end(), [&](const auto *one, const auto *other) {
      return rank(one) < rank(other);
    });
  }

  // A new group of sources for other GPUs takes nothing from this one.
  [[nodiscard]] Extent extent(const Shipped *file, bool is_new) const {
    const Reach got = reach(file);
    const bool is_whole = is_new && got.extent > Extent::nothing && got.lacks_only_suffixed;
    return is_whole ? Extent::all : got.extent;
  }

  [[nodiscard]] Version driver(const Shipped *file) const {
    return reach(file).is_by_ptx ? file->drivers.ptx : file->drivers.sass;
  }

private:
  const Gpu &gpu_;
  bool needs_arm_;
};

} // namespace

DriverNeeds driver_needs(const Facts &facts, const Binary &binary) {
  DriverNeeds needs;
  needs.sass = binary.toolkit.is_known() ? Version{binary.toolkit.major, 0} : Version();
  for (const Part &part : binary.parts) {
    for (const Image &image : part.images) {
      Version &need = image.kind == ImageKind::ptx ? needs.ptx : needs.sass;
      need = std::max({need, image.is_zstd ? facts.driver_for_zstd() : Version(),
                       image.isa.is_known() ? facts.driver_for_ptx(image.isa) : Version()});
    }
  }
  needs.ptx = needs.ptx.is_known() ? std::max(needs.ptx, needs.sass) : Version();
  return needs;
}

Reach reach_of(Outcome outcome, bool dispatches, bool is_by_ptx, Allowed allowed) {
  Extent extent = outcome == Outcome::partial ? Extent::part : Extent::nothing;
  extent = dispatches ? Extent::general_code : extent;
  const bool is_allowed =
      (dispatches && allowed.dispatch) || (outcome == Outcome::partial && allowed.partial);
  return {outcome <= Outcome::ptx || is_allowed ? Extent::all : extent, is_by_ptx, false};
}

Shipped as_shipped(const Facts &facts, const Binary &binary, const Gpus &gpus, Allowed allowed) {
  Shipped file{binary.name, binary.machine, 0, {}, driver_needs(facts, binary), {}};
  widest_parts(binary, file.majors);
  Binary general = binary;
  general.parts = those_in(binary.parts, std::not_fn(has_only_suffixes));
  for (const Gpu &gpu : gpus) {
    const Verdict verdict = judge(facts, binary, gpu);
    const Outcome best = std::min(verdict.outcome, verdict.as_library);
    Reach &reach = file.reach[gpu.number];
    reach = reach_of(verdict.outcome, verdict.dispatches(),
                     verdict.outcome == Outcome::ptx || best == Outcome::ptx, allowed);
    reach.lacks_only_suffixed = verdict.outcome == Outcome::partial && general.has_code() &&
                                judge(facts, general, gpu).outcome <= Outcome::ptx;
  }
  for (const Sized &image : image_sizes(binary)) {
    file.bytes[image.name] += image.bytes;
  }
  return file;
}

Change compare_releases(const Facts &facts, const Release &old, const Release &now,
                        const Gpu &gpu) {
  const Comparison comparison(facts, gpu);
  const std::map<std::string, Files> earlier = by_name(old);
  Change change;
  change.gpu = gpu;
  for (const auto &[name, files] : by_name(now)) {
    if (earlier.count(name) == 0) {
      continue;
    }
    const Shipped *before = comparison.deciding(earlier.at(name));
    const Shipped *after = comparison.deciding(files);
    const Extent was = comparison.extent(before, false);
    const Extent extent = comparison.extent(after, true);
    if (extent < was) {
      change.is_lost = true;
      add_once(change.files, after->path);
    } else if (was == Extent::nothing) {
      change.is_gained |= name.empty() && extent >= Extent::general_code;
    } else {
      change.is_ptx_now |= comparison.reach(after).is_by_ptx && !comparison.reach(before).is_by_ptx;
      const Version needed = comparison.driver(after);
      if (const Version enough = comparison.driver(before);
          enough.is_known() && enough < needed && change.new_driver < needed) {
        change.old_driver = enough;
        change.new_driver = needed;
      }
    }
  }
  return change.is_lost ? Change{gpu, true, false, false, change.files, {}, {}} : change;
}

} // namespace gencode
