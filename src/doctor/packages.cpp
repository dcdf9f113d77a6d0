// From the libraries of a package to what is said of it.
#include "base/lists.hpp"
#include "doctor/examine.hpp"
#include "doctor/library.hpp"
#include "judge/phrases.hpp"

namespace gencode::doctor {
namespace {

using Libraries = std::vector<const Library *>;

// The main library is the package's own that is built for the most majors.
auto rank_as_main(const Library &library) {
  Size majors = 0;
  if (library.code) {
    widest_parts(*library.code, majors);
  }
  return std::tuple(library.code && !is_nvidia(library.role), library.code != nullptr,
                    !library.is_program, majors, library.size);
}

class PackageCheck {
public:
  PackageCheck(const Facts &facts, const Environment &environment, Size package, const Gpu &gpu)
      : facts_(facts), environment_(environment), index_(package),
        package_(environment.packages[package]), gpu_(gpu) {}

  Findings run(Libraries libraries) {
    std::stable_sort(libraries.begin(), libraries.end(),
                     [](const Library *one, const Library *other) {
                       return rank_as_main(*other) < rank_as_main(*one);
                     });
    libraries_ = libraries;
    std::map<std::string, std::vector<Assessment>> choices;
    for (const Library *library : libraries) {
      choices[library->choice].push_back(assess(facts_, *library, gpu_));
    }
    for (const Library *library : libraries) {
      if (auto choice = choices.extract(library->choice)) {
        add_choice(choice.mapped(), library == libraries.front());
      }
    }
    const auto is_ok = [](const Finding &one) { return one.status == Status::ok; };
    return all_in(findings_, is_ok) ? findings_ : those_in(findings_, std::not_fn(is_ok));
  }

private:
  // Whether the package cannot work, if <got> cannot.
  [[nodiscard]] bool is_vital(const Assessment &got, bool is_first) const {
    const Library &library = *got.library;
    if (got.code == "unreadable") {
      return library.is_linked || !any_in(libraries_, [&](const Library *other) {
               return other->code && other->size > library.size;
             });
    }
    if (library.code) {
      return is_first;
    }
    // Without GPU code, it is a plugin that is tried and dropped, unless there is nothing else.
    const auto lacking =
        std::count_if(libraries_.begin(), libraries_.end(),
                      [](const Library *other) { return !other->missing.empty(); });
    return package_.installer == Installer::none
               ? library.is_program
               : static_cast<Size>(lacking) == package_.linked_files;
  }

  // What NVIDIA's libraries lack matters only where something cannot do without them.
  [[nodiscard]] bool is_dispensable(const Library &library) const {
    return library.role == LibraryRole::optional || package_.role == LibraryRole::optional ||
           (is_nvidia(package_.role) && !package_.is_relied_on);
  }

  void add_choice(const std::vector<Assessment> &choice, bool is_first) {
    const Assessment &got =
        *std::min_element(choice.begin(), choice.end(), [](auto &one, auto &other) {
          return std::pair(one.outcome, one.code != "driver-too-old") <
                 std::pair(other.outcome, other.code != "driver-too-old");
        });
    add_verdict(got, is_first);
    Words failing;
    for (const Assessment &other : choice) {
      append(failing, other.outcome == Outcome::none ? Words{other.library->name} : Words());
    }
    if (got.outcome != Outcome::none && !failing.empty()) {
      Finding &finding =
          add(Status::warning, "alternative", *got.library,
              got.library->name + " runs, and must be chosen over " + some_of(failing, 3));
      finding.is_noted = true;
      for (const Assessment &other : choice) {
        add_once(finding.paths, other.library->path);
      }
    }
    add_doubts(got);
  }

  void add_verdict(const Assessment &got, bool is_first) {
    const Library &library = *got.library;
    if (got.code.empty()) {
      return;
    }
    // A helper that only ever has PTX, for whatever GPU comes, is as it was meant to be.
    const bool is_helper = got.code == "ptx" && !is_first &&
                           all_in(library.code->parts, std::mem_fn(&Part::is_embedded));
    const bool is_needed =
        !is_dispensable(library) || (got.code == "unreadable" && library.is_linked);
    const bool stops_all = got.outcome == Outcome::none && is_vital(got, is_first);
    // These say that code which is meant for this GPU cannot be used.
    const bool fails =
        is_needed && (stops_all || is_one_of(got.code, {"driver-too-old", "missing-symbol"}));
    const bool is_ok = got.outcome == Outcome::sass || is_helper;
    Finding &finding = fails   ? add(Status::failure, got.code, library, got.message)
                       : is_ok ? add(Status::ok, "ok", library, got.message)
                               : add(Status::warning, got.code == "no-image" ? "partial" : got.code,
                                     library, got.message);
    if (fails) {
      finding.effect = std::max(finding.effect, stops_all ? Effect::all : Effect::part);
    } else if (got.outcome > Outcome::ptx && is_needed && got.code != "missing-library" &&
               (!is_nvidia(library.role) || got.outcome == Outcome::uncertain)) {
      finding.effect = Effect::part;
    }
    finding.symptom = finding.symptom.empty() ? got.symptom : finding.symptom;
    finding.driver = std::max(finding.driver, is_needed ? got.driver : Version());
  }

  void add_doubts(const Assessment &got) {
    const Library &library = *got.library;
    if (got.outcome != Outcome::none && !library.missing.empty()) {
      Words names;
      for (const MissingLibrary &missing : library.missing) {
        names.push_back(missing.name);
      }
      add(Status::warning, "missing-library", library,
          library.name + " needs " + some_of(names, 4) + " from the system that it runs on")
          .is_noted |= library.code || library.is_program;
    }
    for (const std::string &note :
         library.code ? describe_missing_codecs(*library.code) : Words()) {
      add(Status::warning, "unreadable", library, note).is_noted = true;
    }
  }

  // Libraries with the same fault share a finding, which speaks of the first.
  Finding &add(Status status, const std::string &code, const Library &library,
               const std::string &message) {
    auto found = std::find_if(findings_.begin(), findings_.end(), [&](const Finding &one) {
      return one.status == status && one.code == code;
    });
    if (found == findings_.end()) {
      found = findings_.insert(found, finding_on(environment_, index_, gpu_));
      found->status = status;
      found->code = code;
      found->message = message;
    }
    add_once(found->paths, library.path);
    return *found;
  }

  const Facts &facts_;
  const Environment &environment_;
  Size index_;
  const Package &package_;
  const Gpu &gpu_;
  Libraries libraries_;
  Findings findings_;
};

// It fails if a package with GPU code needs it, or if nothing else can use the GPU.
Finding torch_without_cuda(const Environment &environment, Size torch, const Gpu &gpu) {
  bool has_other = false;
  bool is_needed = false;
  for (const Library &library : environment.libraries) {
    if (library.code && !is_nvidia(environment.packages[library.package].role)) {
      has_other = true;
      is_needed |= environment.closure_of(library.package).count(torch) != 0;
    }
  }
  Finding finding = finding_on(environment, torch, gpu);
  finding.status = is_needed || !has_other ? Status::failure : Status::warning;
  finding.effect = finding.status == Status::failure ? Effect::all : Effect::part;
  finding.code = "no-cuda";
  finding.message = "this build of it has no CUDA";
  finding.symptom = "Torch not compiled with CUDA enabled";
  finding.paths = {environment.packages[torch].torch_version};
  return finding;
}

} // namespace

Findings check_packages(const Facts &facts, const Environment &environment, const Gpu &gpu) {
  // What ships for several CPUs loads the copy for its own.
  const bool has_own_cpu =
      any_in(environment.libraries, [&](const Library &one) { return one.machine == gpu.cpu; });
  std::map<Size, Libraries> by_package;
  for (const Library &library : environment.libraries) {
    if (gpu.cpu.empty() || !has_own_cpu || is_one_of(library.machine, {"", gpu.cpu})) {
      by_package[library.package].push_back(&library);
    }
  }
  Findings findings;
  for (const auto &[package, libraries] : by_package) {
    const Findings own = PackageCheck(facts, environment, package, gpu).run(libraries);
    findings.insert(findings.end(), own.begin(), own.end());
  }
  for (Size index = 0; index < environment.packages.size(); ++index) {
    const Package &package = environment.packages[index];
    if (package.is_loaded && !package.torch_version.empty()) {
      findings.push_back(torch_without_cuda(environment, index, gpu));
    } else if (package.is_only_label) {
      Finding &finding = findings.emplace_back(finding_on(environment, index, gpu));
      finding.status = Status::failure;
      finding.effect = Effect::all;
      finding.code = "no-gpu-code";
      finding.message = "this build is labelled for CUDA, but neither holds nor loads any GPU code";
    }
  }
  return findings;
}

} // namespace gencode::doctor
