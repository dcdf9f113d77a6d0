// Whether each library can be loaded and runs on a GPU, and what that means for its package.
#include "doctor/finding.hpp"
#include "judge/phrases.hpp"

namespace gencode::doctor {
namespace {

// One thing that is known of a library.
struct Assessment {
  const Library *library = nullptr;
  Outcome outcome = Outcome::none;
  Code code = Code::ok;
  std::string message; // the rest of a sentence that starts with its name
  std::string symptom = {};
  Version driver = {};        // the oldest under which it runs
  bool lacks_units = false;   // whole sources, and not only kernels that a guard has left out
  bool is_for_others = false; // all that does not run is meant for other GPUs
};

// A library whose general code has nothing for the GPU, or only hollow kernels, does not run.
Outcome library_outcome(const Verdict &verdict, Policy policy) {
  const Outcome outcome = outcome_under(verdict, policy);
  // A helper of its own may run by PTX.
  if (outcome == Outcome::ptx && !verdict.general_images.empty() &&
      images_of_kind(verdict.general_images, ImageKind::ptx).empty()) {
    return Outcome::sass;
  }
  const bool is_void = verdict.general_images.empty() ||
                       (verdict.is_mostly_hollow && verdict.hollow.kernels == verdict.kernels);
  return outcome == Outcome::partial && is_void ? Outcome::none : outcome;
}

// The oldest driver under which <code> runs no worse than <best>.
Version oldest_driver(const Facts &facts, const Binary &code, Gpu gpu, Policy policy,
                      Outcome best) {
  const Version first = std::max(facts.first_toolkit(gpu.number), {code.toolkit.major, 0});
  for (const Toolkit &toolkit : facts.toolkits()) {
    gpu.driver = toolkit.version;
    if (!(gpu.driver < first) && library_outcome(judge(facts, code, gpu), policy) <= best) {
      return gpu.driver;
    }
  }
  return facts.driver_for_ptx(judge(facts, code, numbered_gpu(gpu.number)).isa);
}

void blame_driver(const Facts &facts, const Verdict &verdict, Assessment &got) {
  got.outcome = Outcome::none;
  got.code = Code::driver_too_old;
  got.message = "needs " + driver_phrase(facts, got.driver) + " or later";
  got.symptom.clear();
  if (verdict.has(Reason::runtime_too_new)) {
    got.message +=
        ", since it was built with CUDA " + std::to_string(got.library->code->toolkit.major);
    got.symptom = "CUDA driver version is insufficient for CUDA runtime version";
  } else if (verdict.has(Reason::zstd_too_new)) {
    got.message += ", since older ones cannot unpack its code";
  } else if (verdict.has(Reason::ptx_too_new)) {
    got.message += ", since the driver must compile its portable code (PTX) for this GPU";
    got.symptom = "the provided PTX was compiled with an unsupported toolchain";
  }
}

Assessment assess_code(const Facts &facts, const Library &library, const Gpu &gpu, Policy policy) {
  const Binary &code = *library.code;
  const Verdict verdict = judge(facts, code, gpu);
  Assessment got{&library, library_outcome(verdict, policy), Code::ok,
                 "has machine code for this GPU"};
  if (got.outcome == Outcome::ptx) {
    got.code = Code::ptx;
    got.message = "has no machine code for this GPU, so its first start is slow: the driver "
                  "compiles its portable code (PTX)";
  } else if (got.outcome == Outcome::uncertain) {
    got.code = Code::uncertain;
    got.message = "may not run: " + join(verdict.notes, ", and ");
  } else if (verdict.is_mostly_hollow) {
    got.code = Code::hollow;
    got.message = "has placeholders: " + describe_hollow(verdict);
  } else if (got.outcome != Outcome::sass) {
    got.code = got.outcome == Outcome::none ? Code::no_image : Code::partial;
    got.message = describe_lack(facts, code, verdict, gpu);
    got.symptom = "no kernel image is available for execution on the device";
    got.lacks_units = any_in(verdict.gaps, [](const Gap &gap) {
      return gap.service == Service::lacking && (gap.is_general || !gap.is_for_other_gpus);
    });
    got.is_for_others = all_in(verdict.gaps, [&](const Gap &gap) {
      return has_only_suffixes(*gap.part) ||
             all_in(gap.part->compiled(), [&](const Image &one) { return one.arch > gpu.number; });
    });
  }
  Gpu with_any_driver = gpu;
  with_any_driver.driver = {};
  const Outcome best =
      std::max(library_outcome(judge(facts, code, with_any_driver), policy), Outcome::ptx);
  if (best == Outcome::none || best == Outcome::uncertain) {
    return got;
  }
  const Version driver = oldest_driver(facts, code, gpu, policy, best);
  if (const Version last = facts.architecture(gpu.number).last_driver;
      last.is_known() && last < driver) {
    got.message =
        got.outcome > best ? "needs a newer driver than any that supports this GPU" : got.message;
    return got;
  }
  got.driver = driver;
  if (got.outcome > best && gpu.driver < driver) {
    blame_driver(facts, verdict, got);
  }
  return got;
}

// What keeps <library> from being loaded, and then what its code comes to. The worst is first.
std::vector<Assessment> assess(const Facts &facts, const Library &library, const Gpu &gpu,
                               Policy policy) {
  if (!library.error.empty()) {
    return {{&library, library.is_damaged ? Outcome::none : Outcome::uncertain, Code::unreadable,
             library.error.substr(0, library.error.size() - 1)}};
  }
  if (!gpu.cpu.empty() && !library.machine.empty() && library.machine != gpu.cpu) {
    return {{&library, Outcome::none, Code::wrong_cpu,
             "is for " + library.machine + ", and the CPU beside this GPU is " + gpu.cpu}};
  }
  std::vector<Assessment> all;
  if (const auto lacking = those_in(library.missing, &MissingLibrary::is_certain);
      !lacking.empty()) {
    const MissingLibrary &first = lacking.front();
    all.push_back(
        {&library, Outcome::none, Code::missing_library,
         "needs " + some_of(each_of(lacking, &MissingLibrary::name), 3) +
             ", which cannot be found" +
             (first.other.empty() ? "" : " (only " + first.other + " is there)"),
         first.name + (ends_with(lower(first.name), ".dll") ? " not found"
                                                            : ": cannot open shared object file")});
  }
  if (constexpr Size longest = 40; !library.missing_symbol.empty()) {
    all.push_back({&library, Outcome::none, Code::missing_symbol, "was built for another PyTorch",
                   "undefined symbol: " + shorten(library.missing_symbol, longest)});
  }
  if (library.code) {
    all.push_back(assess_code(facts, library, gpu, policy));
  }
  return all;
}

// What a fault of a needed library does to its package, where it is too slight to fail.
Effect effect_of_warning(const Assessment &got, bool is_main) {
  const Library &library = *got.library;
  if (got.outcome == Outcome::uncertain) {
    // What is empty, packed or test data holds nothing that is loaded.
    return got.code != Code::unreadable || library.is_closed || library.is_linked ? Effect::unknown
                                                                                  : Effect::none;
  }
  return got.outcome > Outcome::ptx && !is_nvidia(library.role) &&
                 got.code != Code::missing_library && (is_main || !got.is_for_others)
             ? Effect::part
             : Effect::none;
}

class PackageCheck {
public:
  PackageCheck(const Facts &facts, const Environment &environment, Size package, const Gpu &gpu)
      : facts_(facts), environment_(environment), index_(package),
        package_(environment.packages[package]), gpu_(gpu) {}

  Findings run(const std::vector<const Library *> &libraries) {
    // The main library is the package's own that is built for the most majors.
    std::multimap<std::tuple<bool, bool, bool, Size, Size>, const Library *, std::greater<>> ranked;
    for (const Library *library : libraries) {
      const bool has_code = library->code != nullptr;
      ranked.insert({{has_code && !is_nvidia(library->role), has_code, !library->is_program,
                      has_code ? general_code(*library->code).majors : 0, library->size},
                     library});
      largest_code_ = std::max(largest_code_, has_code ? library->size : 0);
      incomplete_ += library->missing.empty() ? 0 : 1;
    }
    std::map<std::string, std::vector<const Library *>> choices;
    for (const auto &[rank, library] : ranked) {
      choices[library->choice].push_back(library);
    }
    for (const auto &[rank, library] : ranked) {
      if (const auto choice = choices.extract(library->choice)) {
        add_choice(choice.mapped(), library == ranked.begin()->second);
      }
    }
    // That its code runs is worth saying only beside doubts that leave it so.
    const bool has_trouble = any_in(findings_, [](const Finding &one) {
      return one.effect != Effect::none || one.code == Code::ptx;
    });
    return those_in(findings_,
                    [&](const Finding &one) { return one.status != Status::ok || !has_trouble; });
  }

private:
  // Whether the package cannot work, if <got> cannot.
  [[nodiscard]] bool is_vital(const Assessment &got, bool is_main) const {
    const Library &library = *got.library;
    if (got.code == Code::unreadable) {
      return library.is_linked || library.size >= largest_code_;
    }
    if (got.code == Code::missing_library && any_in(library.missing, &MissingLibrary::is_vital)) {
      return true;
    }
    // Without GPU code, it is a plugin that is tried and dropped, unless there is nothing else.
    return library.code                            ? is_main
           : package_.installer == Installer::none ? library.is_program
                                                   : incomplete_ == package_.linked_files;
  }

  // What NVIDIA's libraries lack matters only where something cannot do without them.
  [[nodiscard]] bool is_dispensable(const Library &library) const {
    return library.role == LibraryRole::optional || package_.role == LibraryRole::optional ||
           (is_nvidia(package_.role) && !package_.is_relied_on);
  }

  // Of alternatives, the best speaks for all.
  void add_choice(const std::vector<const Library *> &choice, bool is_main) {
    const auto rank = [](const std::vector<Assessment> &all) {
      return all.empty() ? std::pair(Outcome::sass, false)
                         : std::pair(all[0].outcome, all[0].code != Code::driver_too_old);
    };
    const auto assessed = each_of(choice, [this](const Library *library) {
      Policy policy;
      policy.other_gpus = true;
      policy.chooses = library->role != LibraryRole::unknown || package_.has(Trait::chooses);
      return assess(facts_, *library, gpu_, policy);
    });
    Size best = 0;
    Words failing;
    for (Size index = 0; index < choice.size(); ++index) {
      best = rank(assessed[index]) < rank(assessed[best]) ? index : best;
      append(failing,
             rank(assessed[index]).first == Outcome::none ? Words{choice[index]->name} : Words());
    }
    for (const Assessment &got : assessed[best]) {
      add_assessment(got, is_main);
    }
    if (rank(assessed[best]).first != Outcome::none) {
      if (!failing.empty()) {
        Finding &finding = add(Status::warning, Code::alternative, *choice[best],
                               "runs, and must be chosen over " + some_of(failing, 3));
        finding.is_noted = true;
        append(finding.paths,
               each_of(those_in(choice, [&](auto *one) { return one != choice[best]; }),
                       &Library::path));
      }
      add_doubts(*choice[best], is_main);
    }
  }

  void add_assessment(const Assessment &got, bool is_main) {
    const Library &library = *got.library;
    const bool is_unread = got.code == Code::unreadable;
    const bool is_needed = !is_dispensable(library) || (is_unread && library.is_linked);
    const bool stops_all = got.outcome == Outcome::none && is_vital(got, is_main);
    // Code that is meant for this GPU cannot be used.
    const bool stops_part = got.code == Code::driver_too_old || got.code == Code::missing_symbol ||
                            (got.lacks_units && is_main && library.role == LibraryRole::unknown);
    // A helper that only ever has PTX, for whatever GPU comes, is as it was meant to be.
    const bool is_helper =
        got.code == Code::ptx && !is_main && all_in(library.code->parts, &Part::is_embedded);
    const bool fails = is_needed && (stops_all || stops_part);
    Finding &finding =
        fails ? add(Status::failure, got.code, library, got.message)
        : got.code == Code::ok || is_helper
            ? add(Status::ok, Code::ok, library, got.message)
            : add(Status::warning, got.code == Code::no_image ? Code::partial : got.code, library,
                  got.message);
    const Effect effect = fails       ? (stops_all ? Effect::all : Effect::part)
                          : is_needed ? effect_of_warning(got, is_main)
                                      : Effect::none;
    constexpr Size slow_to_compile = 50'000'000;
    finding.is_noted |=
        got.code == Code::ptx && !is_helper && is_needed && library.size > slow_to_compile;
    finding.effect = std::max(finding.effect, effect);
    finding.symptom = finding.symptom.empty() ? got.symptom : finding.symptom;
    finding.driver = std::max(finding.driver, is_needed ? got.driver : Version());
  }

  void add_doubts(const Library &library, bool is_main) {
    if (const auto astray = those_in(library.missing, &MissingLibrary::is_installed);
        !astray.empty() && is_main && !is_nvidia(library.role) && !environment_.was_watched) {
      add(Status::warning, Code::missing_library, library,
          "needs " + astray[0].name + ", which is installed where the loader does not look")
          .effect = Effect::unknown;
    } else if (!library.missing.empty()) {
      add(Status::warning, Code::missing_library, library,
          "looks for " + some_of(each_of(library.missing, &MissingLibrary::name), 4) +
              ", which the system must supply")
          .is_noted |= library.code || library.is_program;
    }
    if (!library.shadows.empty()) {
      add(Status::warning, Code::shadowed, library,
          "was loaded from " + folder_of(library.path) + ", and not from " +
              folder_of(library.shadows))
          .is_noted = true;
    }
    for (const std::string &note :
         library.code ? describe_missing_codecs(*library.code) : Words()) {
      add(Status::warning, Code::unreadable, library, "was not read in full: " + note).is_noted =
          true;
    }
    if (library.code && library.code->has_unread_kernels && !is_nvidia(library.role)) {
      add(Status::warning, Code::unseen, library,
          "has kernels that were not read, as in a build with -G")
          .is_noted = true;
    }
  }

  // Libraries with the same fault share a finding, which speaks of the first.
  Finding &add(Status status, Code code, const Library &library, const std::string &message) {
    auto found = std::find_if(findings_.begin(), findings_.end(), [&](const Finding &one) {
      return one.status == status && one.code == code;
    });
    if (found == findings_.end()) {
      found = findings_.insert(found, finding_on(environment_, index_, gpu_));
      found->set(status, code, Effect::none, library.name + ' ' + message);
    }
    if (found->paths.empty() || found->paths.back() != library.path) {
      found->paths.push_back(library.path);
    }
    return *found;
  }

  const Facts &facts_;
  const Environment &environment_;
  Size index_;
  const Package &package_;
  const Gpu &gpu_;
  Size largest_code_ = 0; // the size of its largest library with GPU code
  Size incomplete_ = 0;   // its files that lack a library
  Findings findings_;
};

// It fails if a package with GPU code needs it, or if nothing else can use the GPU.
Finding torch_without_cuda(const Environment &environment, Size torch, const Gpu &gpu) {
  const std::vector<Library> others = those_in(environment.libraries, [&](const Library &one) {
    const Package &package = environment.packages[one.package];
    return one.code && !is_nvidia(package.role) && !package.is_idle;
  });
  const bool fails = others.empty() || any_in(others, [&](const Library &one) {
                       return environment.closure_of(one.package).count(torch) != 0;
                     });
  Finding finding = finding_on(environment, torch, gpu);
  finding.symptom = "Torch not compiled with CUDA enabled";
  finding.paths = {environment.packages[torch].torch_version};
  return finding.set(fails ? Status::failure : Status::warning, Code::no_cuda,
                     fails ? Effect::all : Effect::part, "this build of it has no CUDA");
}

} // namespace

Findings check_packages(const Facts &facts, const Environment &environment, const Gpu &gpu) {
  // What ships for several CPUs loads the copy for its own.
  const bool has_own_cpu =
      any_in(environment.libraries, [&](const Library &one) { return one.machine == gpu.cpu; });
  std::map<Size, std::vector<const Library *>> by_package;
  for (const Library &library : environment.libraries) {
    if (gpu.cpu.empty() || !has_own_cpu || is_one_of(library.machine, {"", gpu.cpu})) {
      by_package[library.package].push_back(&library);
    }
  }
  Findings findings;
  for (const auto &[package, libraries] : by_package) {
    append(findings, PackageCheck(facts, environment, package, gpu).run(libraries));
  }
  for (Size index = 0; index < environment.packages.size(); ++index) {
    const Package &package = environment.packages[index];
    if (package.is_loaded && !package.torch_version.empty()) {
      findings.push_back(torch_without_cuda(environment, index, gpu));
    } else if (package.is_only_label) {
      findings.push_back(
          finding_on(environment, index, gpu)
              .set(Status::failure, Code::no_gpu_code, Effect::all,
                   "this build is labelled for CUDA, but neither holds nor loads any GPU code"));
    }
  }
  return findings;
}

} // namespace gencode::doctor
