#include "doctor/package_code.hpp"

#include "base/lists.hpp"
#include "doctor/fixes.hpp"

namespace gencode::doctor {
namespace {

// <path> without the numbers that name a CUDA version or an arch.
std::string without_variant(const std::string &path) {
  constexpr std::string_view marks[] = {"sm",    "sm_",    "cu",       "cuda", "cuda_",
                                        "cuda-", "cuda_v", "compute_", ".so.", "64_"};
  std::string plain;
  for (Size at = 0; at < path.size(); ++at) {
    if (is_digit(path[at]) &&
        any_in(marks, [&](std::string_view mark) { return ends_with(plain, mark); })) {
      at = std::min(path.size(), path.find_first_not_of("0123456789.af", at)) - 1;
    } else {
      plain += path[at];
    }
  }
  return plain;
}

ReadOptions options_for(const Case &given) {
  ReadOptions options;
  options.is_quick = given.question.is_quick;
  options.wanted = [&given](const Images &images) {
    Images loaded;
    for (Gpu gpu : given.gpus) {
      gpu.driver = {};
      if (const Image *image = picked_image(given.facts, images, gpu)) {
        loaded.insert(*image);
      }
    }
    return loaded;
  };
  return options;
}

Binary read_loaded(const Case &given, const fs::path &path) {
  Binary binary = read_unpacked(path, options_for(given));
  if (binary.image_bytes.empty()) {
    const std::string head = View::open(path).first(head_size).string();
    if (kind_of(head, binary.name) == FileKind::other) {
      require_as_named(head, binary.name);
    }
  }
  resolve_device_links(given.facts, binary);
  // Whether an empty kernel is meant to be so shows only in the other images.
  const auto may_be_hollow = [&](const Gpu &gpu) {
    Hollow hollow = judge(given.facts, binary, gpu).hollow;
    hollow.telling = hollow.kernels;
    return is_mostly_hollow(hollow, totals_of(binary.parts).kernels);
  };
  if (binary.has_code() && any_in(given.gpus, may_be_hollow)) {
    binary = read_unpacked(path, {});
    resolve_device_links(given.facts, binary);
  }
  return binary;
}

PackageVerdict judge_library(const Facts &facts, const Binary &binary, const Gpu &gpu) {
  PackageVerdict result{Running::not_at_all, &binary, judge(facts, binary, gpu)};
  const Verdict &verdict = result.verdict;
  const bool is_all_hollow =
      verdict.is_mostly_hollow && verdict.hollow.telling == totals_of(binary.parts).kernels;
  if (verdict.library == Library::runs || passes(verdict, {})) {
    const bool has_ptx = !images_of_kind(verdict.library_images, ImageKind::ptx).empty();
    result.running = has_ptx ? Running::by_ptx : Running::natively;
  } else if (verdict.library == Library::runs_in_part && !is_all_hollow) {
    result.running = Running::in_part;
  } else if (verdict.library == Library::may_run) {
    result.running = Running::uncertainly;
  }
  return result;
}

// The main library is the package's own, and is built for the most majors.
auto rank_as_main(const Binary &binary) {
  Size majors = 0;
  widest_parts(binary, majors);
  Size bytes = 0;
  for (const auto &[image, size] : binary.image_bytes) {
    bytes += size;
  }
  const std::string name = lower(to_text(to_path(binary.name).filename()));
  return std::tuple(contains(name, "torch_cuda."), !is_nvidia_library(name), is_library_name(name),
                    majors, bytes);
}

} // namespace

std::vector<PackageCode> read_packages(const Case &given) {
  std::map<std::pair<std::string, std::string>, PackageCode> packages;
  for (const InstalledFile &file : given.inventory.files) {
    Reading reading;
    Binary binary;
    reading.attempt(to_text(file.path), [&] { binary = read_loaded(given, file.real); });
    const bool is_loadable = binary.kind == BinaryKind::linked || binary.kind == BinaryKind::image;
    const auto can_run = [](const Part &part) {
      return any_in(part.images, [](const Image &image) { return image.kind != ImageKind::lto; });
    };
    if (reading.errors.empty() && (!is_loadable || !any_in(binary.parts, can_run))) {
      continue;
    }
    const std::string key = without_variant(to_text(file.real));
    const bool is_owned = file.package != nullptr;
    PackageCode &code = packages[{is_owned ? file.package->name : key,
                                  is_owned ? to_text(file.package->record) : ""}];
    code.package.name = to_text(file.path.filename());
    code.package = is_owned ? *file.package : code.package;
    if (reading.errors.empty()) {
      code.alternatives[key].push_back(std::move(binary));
    } else {
      code.unread.push_back(reading.errors.front());
    }
  }
  std::vector<PackageCode> result;
  result.reserve(packages.size());
  for (auto &[key, code] : packages) {
    result.push_back(std::move(code));
  }
  return result;
}

PackageVerdict judge_package(const Facts &facts, const PackageCode &code, const Gpu &gpu) {
  std::vector<PackageVerdict> verdicts;
  for (const auto &[key, binaries] : code.alternatives) {
    PackageVerdict best = judge_library(facts, binaries.front(), gpu);
    for (Size index = 1; index < binaries.size(); ++index) {
      PackageVerdict other = judge_library(facts, binaries[index], gpu);
      best = other.running < best.running ? std::move(other) : std::move(best);
    }
    verdicts.push_back(std::move(best));
  }
  std::sort(verdicts.begin(), verdicts.end(), [](const auto &one, const auto &other) {
    return rank_as_main(*other.binary) < rank_as_main(*one.binary);
  });
  const PackageVerdict *worst = &verdicts.front();
  for (PackageVerdict &side : verdicts) {
    if (&side != &verdicts.front()) {
      side.running = std::min(side.running, Running::in_part);
      // A helper that only ever has PTX, for whatever GPU comes, is as it was meant to be.
      if (side.running == Running::by_ptx &&
          all_in(side.binary->parts, std::mem_fn(&Part::is_embedded))) {
        side.running = Running::natively;
      }
    }
    worst = worst->running < side.running ? &side : worst;
  }
  return *worst;
}

} // namespace gencode::doctor
