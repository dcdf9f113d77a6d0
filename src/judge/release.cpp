#include "judge/release.hpp"

#include "binary/known_libraries.hpp"

namespace gencode {
namespace {

// The name of <file> without its version, hash or Python tag; <with_folder>, behind its folder's.
std::string pairing_name(const Shipped &file, bool with_folder) {
  const fs::path path = to_path(file.binary.name);
  std::string stem = library_stem(to_text(path.filename()));
  while (contains(stem, "-") && is_digit(stem[stem.rfind('-') + 1])) {
    stem.resize(stem.rfind('-'));
  }
  return (with_folder ? to_text(path.parent_path().filename()) : "") + '/' + stem;
}

// The code of some files for one GPU. It is counted in units, since the numbers and the names of
// kernels change with every release; only a hole counts by its kernels.
struct Reach {
  Size served = 0;
  Size missing = 0;
  Size missing_general = 0; // of that, what is not built for a or f archs alone
  bool passes = true;
  bool is_known = true;
  bool is_by_ptx = false;
  Images loaded;
  Version driver;

  void add(const Facts &facts, const Shipped &file, const Gpu &gpu, Policy policy) {
    const Verdict verdict = judge(facts, file.binary, gpu);
    const bool needs_arm = gpu.is_arm() || facts.architecture(gpu.number).is_arm;
    const bool runs = !verdict.images.empty() && !verdict.is_mostly_hollow &&
                      !(needs_arm && file.binary.machine == "x86-64");
    Size units = totals_of(file.binary.parts).units + 1;
    for (const Gap &gap : verdict.gaps) {
      const bool is_hole = gap.service == Service::hole;
      const Size weight = is_hole ? gap.part->kernels : std::max<Size>(gap.part->units, 1);
      missing += weight;
      missing_general += has_only_suffixes(*gap.part) && !is_hole ? 0 : weight;
      units -= is_hole ? 0 : gap.part->units;
    }
    passes &= runs && gencode::passes(verdict, policy);
    if (runs) {
      served += units;
      loaded.merge(as_planned(verdict.images));
      is_known &= !file.true_for || file.true_for->count(gpu.number) != 0;
      const bool has_ptx = !images_of_kind(verdict.general_images, ImageKind::ptx).empty();
      is_by_ptx |= has_ptx;
      driver = std::max(driver, has_ptx ? file.drivers.ptx : file.drivers.sass);
    }
  }
};

Reach reach_of(const Facts &facts, const std::vector<const Shipped *> &files, const Gpu &gpu,
               Policy policy) {
  Reach reach;
  for (const Shipped *file : files) {
    reach.add(facts, *file, gpu, policy);
  }
  return reach;
}

// One sign alone is no loss. More is missing beside a new source for 90a; less is served when a
// source goes; and a source that never served the GPU may drop its suffix.
bool is_worse(const Reach &old, const Reach &now) {
  const bool lacks_more = now.missing > old.missing;
  const bool lacks_more_general = now.missing_general > old.missing_general;
  return now.served < old.served ? lacks_more || lacks_more_general
                                 : lacks_more && lacks_more_general;
}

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

std::vector<Pair> paired_files(const Release &old, const Release &now) {
  const auto address = [](const Shipped &file) { return &file; };
  Pair rest{each_of(old, address), each_of(now, address)};
  if (old.size() == 1 && now.size() == 1) {
    return {rest};
  }
  std::vector<Pair> pairs;
  for (const bool with_folder : {true, false}) {
    std::map<std::string, Pair> named;
    for (const auto side : {&Pair::old, &Pair::now}) {
      for (const Shipped *file : rest.*side) {
        (named[pairing_name(*file, with_folder)].*side).push_back(file);
      }
    }
    rest = {};
    for (const auto &[name, pair] : named) {
      if (!pair.old.empty() && (!pair.now.empty() || !with_folder)) {
        pairs.push_back(pair);
      } else {
        append(rest.old, pair.old);
        append(rest.now, pair.now);
      }
    }
  }
  return pairs;
}

Change compare_releases(const Facts &facts, const std::vector<Pair> &pairs, const Release &now,
                        const Gpu &gpu, Policy policy) {
  Change change;
  change.gpu = gpu;
  change.is_gained = any_in(now, [&](const Shipped &file) {
    return reach_of(facts, {&file}, gpu, {false, true}).passes;
  });
  for (const Pair &pair : pairs) {
    const Reach before = reach_of(facts, pair.old, gpu, policy);
    const Reach after = reach_of(facts, pair.now, gpu, policy);
    if (before.served == 0) {
      continue;
    }
    change.is_gained = false;
    const bool falls_short = !after.passes && is_worse(before, after);
    if (after.served == 0 || (falls_short && before.is_known)) {
      change.is_lost = true;
      add_once(change.files, (pair.now.empty() ? pair.old : pair.now).front()->binary.name);
      continue;
    }
    if (!before.is_known && !after.passes) {
      change.is_undecided = true;
      change.is_suspect |=
          after.missing_general > 0 || !without(before.loaded, after.loaded).empty();
    }
    change.is_ptx_now |= after.is_by_ptx && !before.is_by_ptx;
    if (before.driver.is_known() && std::max(before.driver, change.new_driver) < after.driver) {
      change.old_driver = before.driver;
      change.new_driver = after.driver;
    }
  }
  return change.is_lost ? Change{gpu, true, false, false, false, false, change.files, {}, {}}
                        : change;
}

} // namespace gencode
