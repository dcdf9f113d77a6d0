#include "doctor/library.hpp"

#include "base/lists.hpp"
#include "judge/phrases.hpp"
#include "judge/policy.hpp"

namespace gencode::doctor {
namespace {

constexpr const char *no_image_symptom = "no kernel image is available for execution on the device";

// Templates that go by __CUDA_ARCH__ leave a few kernels in only some images, as in vLLM. Like a
// few hollow ones, they are not launched there.
Verdict judge_library(const Facts &facts, const Library &library, const Gpu &gpu) {
  Binary rest = *library.code;
  rest.parts = those_in(rest.parts, [&](const Part &part) {
    return part.is_device_linked() || judge_part(facts, part, gpu).service != Service::hole;
  });
  const bool are_few =
      totals_of(rest.parts).kernels * 10 > totals_of(library.code->parts).kernels * (10 - 1);
  return judge(facts, are_few ? rest : *library.code, gpu);
}

// One unit for many archs, as of a static dependency, does not speak for a library.
bool lacks_nearly_all(const Library &library, const Verdict &verdict) {
  // (A library picks by itself among what it keeps as data.)
  const auto is_uncounted = [](const Part &part) {
    return part.is_embedded || part.holds == Holds::unread;
  };
  return !is_nvidia(library.role) && !any_in(library.code->parts, is_uncounted) &&
         verdict.missing.kernels * 10 > totals_of(library.code->parts).kernels * (10 - 1);
}

bool is_all_hollow(const Library &library, const Verdict &verdict) {
  return verdict.is_mostly_hollow &&
         verdict.hollow.kernels == totals_of(library.code->parts).kernels;
}

Outcome outcome_of(const Library &library, const Verdict &verdict) {
  if (verdict.outcome <= Outcome::ptx) {
    return verdict.as_library <= Outcome::ptx ? verdict.as_library : verdict.outcome;
  }
  return is_all_hollow(library, verdict) || lacks_nearly_all(library, verdict) ? Outcome::none
                                                                               : verdict.as_library;
}

// The oldest driver under which <library> runs no worse than under any.
Version oldest_driver(const Facts &facts, const Library &library, Gpu gpu, Outcome best) {
  const Version first = std::max(facts.first_toolkit(gpu.number), {library.code->toolkit.major, 0});
  for (const Toolkit &toolkit : facts.toolkits()) {
    gpu.driver = toolkit.version;
    if (!(gpu.driver < first) &&
        outcome_of(library, judge_library(facts, library, gpu)) <= std::max(best, Outcome::ptx)) {
      return gpu.driver;
    }
  }
  return facts.driver_for_ptx(judge_library(facts, library, numbered_gpu(gpu.number)).isa);
}

Assessment blame_driver(const Facts &facts, const Library &library, const Verdict &verdict,
                        Version driver) {
  const std::string need = library.name + " needs a driver for " + facts.driver_name(driver);
  if (verdict.runtime_is_too_new) {
    return {&library,
            Outcome::none,
            "driver-too-old",
            need + ", being from CUDA " + library.code->toolkit.str(),
            "CUDA driver version is insufficient for CUDA runtime version",
            driver};
  }
  if (any_in(verdict.notes, [](const std::string &note) { return contains(note, "zstd"); })) {
    return {&library, Outcome::none, "driver-too-old", need + ", for its compression", "", driver};
  }
  return {&library,
          Outcome::none,
          "driver-too-old",
          need + ", for its PTX",
          "the provided PTX was compiled with an unsupported toolchain",
          driver};
}

Assessment describe_code(const Library &library, const Gpu &gpu, const Verdict &verdict,
                         Outcome outcome) {
  const std::string &name = library.name;
  const Size kernels = totals_of(library.code->parts).kernels;
  const std::string arch = "sm_" + std::to_string(gpu.number);
  if (outcome == Outcome::sass) {
    return {&library, outcome, "ok",
            name + " runs by " + some_of(names_of(verdict.library_images), 3)};
  }
  if (outcome == Outcome::ptx) {
    return {&library, outcome, "ptx", name + " runs by PTX, so its first start is slow"};
  }
  if (outcome == Outcome::uncertain) {
    return {&library, outcome, "uncertain",
            name + " may not run: " + join(verdict.notes, ", and ")};
  }
  if (verdict.is_mostly_hollow) {
    return {&library, outcome, "hollow",
            "in " + name + ", " + describe_hollow(verdict.hollow, kernels)};
  }
  std::string message =
      name + " holds " + archs_near(*library.code, gpu) + ", and nothing for " + arch;
  if (verdict.as_library != Outcome::none) {
    message = name + " has no " + arch + " for " +
              (verdict.missing.kernels > 0
                   ? std::to_string(verdict.missing.kernels) + " of " + count_of(kernels, "kernel")
                   : "some of its units");
  }
  return {&library, outcome, outcome == Outcome::none ? "no-image" : "partial", message,
          no_image_symptom};
}

Assessment assess_code(const Facts &facts, const Library &library, const Gpu &gpu) {
  const Verdict verdict = judge_library(facts, library, gpu);
  const Outcome outcome = outcome_of(library, verdict);
  Gpu with_any_driver = gpu;
  with_any_driver.driver = {};
  const Outcome best = outcome_of(library, judge_library(facts, library, with_any_driver));
  Assessment result = describe_code(library, gpu, verdict, outcome);
  if (best == Outcome::none || best == Outcome::uncertain) {
    return result;
  }
  const Version driver = oldest_driver(facts, library, gpu, best);
  const Version last = facts.architecture(gpu.number).last_driver;
  if (last.is_known() && last < driver) {
    result.message += outcome > best ? " that a driver for this GPU can load" : "";
    return result;
  }
  if (outcome > std::max(best, Outcome::ptx) && gpu.driver < driver) {
    return blame_driver(facts, library, verdict, driver);
  }
  result.driver = driver;
  return result;
}

} // namespace

Assessment assess(const Facts &facts, const Library &library, const Gpu &gpu) {
  const std::string &name = library.name;
  if (!library.error.empty()) {
    return {&library, library.is_damaged ? Outcome::none : Outcome::uncertain, "unreadable",
            name + ' ' + library.error.substr(0, library.error.size() - 1)};
  }
  if (!gpu.cpu.empty() && !library.machine.empty() && library.machine != gpu.cpu) {
    return {&library, Outcome::none, "wrong-cpu",
            name + " is for " + library.machine + ", and the CPU beside this GPU is " + gpu.cpu};
  }
  for (const MissingLibrary &missing : library.missing) {
    if (missing.is_certain) {
      return {&library, Outcome::none, "missing-library",
              name + " needs " + missing.name + ", which is not there" +
                  (missing.other.empty() ? "" : " (only " + missing.other + " is)"),
              missing.name + (ends_with(lower(missing.name), ".dll")
                                  ? " not found"
                                  : ": cannot open shared object file")};
    }
  }
  if (!library.missing_symbol.empty()) {
    constexpr Size longest = 40;
    return {&library, Outcome::none, "missing-symbol", name + " was built for another PyTorch",
            "undefined symbol: " + shorten(library.missing_symbol, longest)};
  }
  return library.code ? assess_code(facts, library, gpu)
                      : Assessment{&library, Outcome::sass, "", ""};
}

std::string archs_near(const Binary &binary, const Gpu &gpu) {
  constexpr std::ptrdiff_t each_side = 3;
  Size majors = 0;
  Images held;
  for (const Part *part : widest_parts(binary, majors)) {
    held.merge(those_in(as_planned(part->holders()), std::mem_fn(&Image::is_runnable)));
  }
  const auto place = std::count_if(held.begin(), held.end(),
                                   [&](const Image &one) { return one.arch < gpu.number; });
  const auto count = static_cast<std::ptrdiff_t>(held.size());
  const std::ptrdiff_t first =
      std::max<std::ptrdiff_t>(0, std::min(place - each_side, count - 2 * each_side));
  Words names(first > 0 ? 1 : 0, "...");
  for (auto image = std::next(held.begin(), first); image != held.end(); ++image) {
    if (std::distance(held.begin(), image) == first + 2 * each_side) {
      names.emplace_back("...");
      break;
    }
    names.push_back((image->kind == ImageKind::sass ? "sm_" : "compute_") + image->arch_name());
  }
  return join(names, ", ");
}

} // namespace gencode::doctor
