// The check of the packages with GPU code, and of the driver against them.
#include "base/lists.hpp"
#include "doctor/fixes.hpp"
#include "doctor/package_code.hpp"
#include "judge/phrases.hpp"

namespace gencode::doctor {
namespace {

std::string file_name(const Binary &binary) { return to_text(to_path(binary.name).filename()); }

// The archs of a library's widest units: "sm_80, sm_90a, compute_90".
std::string archs_held(const Binary &binary) {
  Size majors = 0;
  Images held;
  for (const Part *part : widest_parts(binary, majors)) {
    held.merge(as_planned(part->holders()));
  }
  Words names;
  for (const Image &image : those_in(held, std::mem_fn(&Image::is_runnable))) {
    names.push_back((image.kind == ImageKind::sass ? "sm_" : "compute_") + image.arch_name());
  }
  return some_of(names, 10);
}

class PackageCheck {
public:
  explicit PackageCheck(const Case &given) : given_(given), facts_(given.facts) {}

  Findings run() {
    const std::vector<PackageCode> packages = read_packages(given_);
    for (const Gpu &gpu : given_.gpus) {
      const Size first = findings_.size();
      for (const PackageCode &code : packages) {
        if (!code.alternatives.empty()) {
          findings_.push_back(examine(code, gpu));
        }
      }
      share_fixes(first);
      add_cpu_torch(gpu);
    }
    for (const PackageCode &code : packages) {
      add_unread(code);
    }
    add_driver();
    return std::move(findings_);
  }

private:
  [[nodiscard]] std::string other(const PackageCode &code, const Binary &binary,
                                  const Gpu &gpu) const {
    return is_torch(code.package.name)
               ? other_torch(given_, code.package,
                             platform_of(binary.name, binary.machine == "aarch64"), gpu)
               : other_build(given_, code.package, gpu);
  }

  // Another build of the same source has the same guards.
  [[nodiscard]] std::string fix_for(const PackageCode &code, const PackageVerdict &got,
                                    const Gpu &gpu) const {
    const bool is_guarded =
        got.verdict.is_mostly_hollow && !lacks_suffix(facts_, got.verdict.hollow, gpu) &&
        any_in(got.verdict.hollow.loaded, [&](const Image &one) { return one.arch == gpu.number; });
    return is_guarded ? "install a release of it whose kernels are written for sm_" +
                            std::to_string(gpu.number)
                      : other(code, *got.binary, gpu);
  }

  // The oldest driver that would make <binary> run, and that has dropped none of the GPUs.
  [[nodiscard]] Version cure_by_driver(const Binary &binary, const Gpu &gpu) const {
    const Version driver = curing_driver(facts_, binary, gpu, {false, true, false});
    const auto is_dropped = [&](const Gpu &each) {
      const Version last = facts_.architecture(each.number).last_driver;
      return last.is_known() && last < driver;
    };
    return any_in(given_.gpus, is_dropped) ? Version() : driver;
  }

  void explain_failure(const PackageCode &code, const PackageVerdict &got, const Gpu &gpu,
                       Finding &finding) {
    const Binary &binary = *got.binary;
    const std::string name = file_name(binary);
    finding.status = Status::failure;
    finding.fix = fix_for(code, got, gpu);
    if (const Version driver = cure_by_driver(binary, gpu); driver.is_known()) {
      finding.code = "driver-too-old";
      finding.message = name + " needs a driver for " + facts_.driver_name(driver) + " on " +
                        gpu.title() +
                        (got.verdict.runtime_is_too_new ? "" : ", for its PTX or zstd");
      too_old_for_.push_back({code.package.name, driver, gpu});
      alternative_ =
          is_torch(code.package.name) ? "; or keep it, and " + finding.fix : alternative_;
    } else if (got.verdict.is_mostly_hollow) {
      finding.code = "hollow";
      finding.message = "in " + name + ", " +
                        describe_hollow(got.verdict.hollow, totals_of(binary.parts).kernels);
    } else {
      finding.code = "no-image";
      finding.message =
          "cannot run on " + gpu.title() + ": " + name + " holds " + archs_held(binary) +
          (got.verdict.runtime_is_too_new ? ", from CUDA " + binary.toolkit.str() : "");
    }
  }

  void explain_ptx(const PackageVerdict &got, const Gpu &gpu, Finding &finding) {
    Version isa;
    for (const Image &image : got.verdict.library_images) {
      isa = std::max(isa, image.isa);
    }
    const Version driver = facts_.driver_for_ptx(isa);
    needed_ = std::max(needed_, driver);
    finding.code = "ptx";
    finding.message = file_name(*got.binary) + " runs on " + gpu.title() +
                      " by PTX, so its first start is slow; that needs a driver for " +
                      facts_.driver_name(driver) + " or later";
  }

  Finding examine(const PackageCode &code, const Gpu &gpu) {
    const PackageVerdict got = judge_package(facts_, code, gpu);
    const Binary &binary = *got.binary;
    const Verdict &verdict = got.verdict;
    Finding finding{
        code.package.name, code.package.version, gpu.label, Status::warning, "", "", ""};
    needed_ = std::max(needed_, Version{binary.toolkit.major, 0});
    switch (got.running) {
    case Running::natively:
      finding.status = Status::ok;
      finding.code = "ok";
      finding.message =
          "runs on " + gpu.title() + " by " + some_of(names_of(verdict.library_images), 3);
      break;
    case Running::by_ptx:
      explain_ptx(got, gpu, finding);
      break;
    case Running::uncertainly:
      finding.code = "uncertain";
      finding.message = "may not run on " + gpu.title() + ": " + join(verdict.notes, ", and ");
      break;
    case Running::in_part:
      finding.code = verdict.is_mostly_hollow ? "hollow" : "partial";
      finding.message = "runs on " + gpu.title() + " in part: " + in_part(binary, verdict);
      finding.fix = "if that part is used, " + fix_for(code, got, gpu);
      break;
    default:
      explain_failure(code, got, gpu, finding);
    }
    return finding;
  }

  static std::string in_part(const Binary &binary, const Verdict &verdict) {
    if (verdict.is_mostly_hollow) {
      return "in " + file_name(binary) + ", " +
             describe_hollow(verdict.hollow, totals_of(binary.parts).kernels);
    }
    if (verdict.library == Library::runs_in_part) {
      return file_name(binary) + " has no image for it in some of its units";
    }
    return file_name(binary) + " holds " + archs_held(binary) +
           (verdict.runtime_is_too_new ? ", from CUDA " + binary.toolkit.str() : "");
  }

  // NVIDIA's libraries come with PyTorch, so its fix is theirs.
  void share_fixes(Size first) {
    const auto start = findings_.begin() + static_cast<std::ptrdiff_t>(first);
    const auto is_failed_torch = [](const Finding &finding) {
      return finding.status == Status::failure && is_torch(finding.subject);
    };
    const auto rest = std::stable_partition(start, findings_.end(), is_failed_torch);
    for (auto finding = rest; rest != start && finding != findings_.end(); ++finding) {
      if (!finding->fix.empty() && is_nvidia_library(finding->subject)) {
        finding->fix = start->fix;
      }
    }
  }

  void add_cpu_torch(const Gpu &gpu) {
    for (const InstalledFile &file : given_.inventory.files) {
      const std::string path = to_text(file.path);
      if (file.package == nullptr || !is_torch(file.package->name) ||
          !ends_with(path, "/version.py")) {
        continue;
      }
      const std::string text = read_text(file.path);
      if (contains_any(text, {"\ncuda = None", "\ncuda: Optional[str] = None",
                              "\ncuda: str | None = None"})) {
        findings_.push_back(
            {file.package->name, file.package->version, gpu.label, Status::warning, "no-cuda",
             "this build of it has no CUDA, and will not use " + gpu.title(),
             other_torch(given_, *file.package, platform_of(path, gpu.is_arm()), gpu)});
      }
    }
  }

  void add_unread(const PackageCode &code) {
    const Package &package = code.package;
    const std::string again = package.installer == Installer::none
                                  ? "fetch it again"
                                  : install_command(package.installer) +
                                        " --force-reinstall --no-deps " +
                                        shell_word(package.name + "==" + package.version);
    if (!code.unread.empty()) {
      const Problem &first = code.unread.front();
      const Size more = code.unread.size() - 1;
      findings_.push_back({package.name, package.version, "", Status::warning, "unreadable",
                           first.path + ' ' + first.message + " It was not judged" +
                               (more == 0 ? "." : ", nor were " + count_of(more, "other") + '.'),
                           "make it readable, or " + again});
    }
    for (const auto &[key, binaries] : code.alternatives) {
      for (const std::string &note : describe_missing_codecs(binaries.front())) {
        findings_.push_back(
            {package.name, package.version, "", Status::warning, "unreadable", note, ""});
        return;
      }
    }
  }

  void add_driver() {
    const std::string version = given_.driver.str();
    if (too_old_for_.empty()) {
      if (given_.driver.is_known()) {
        findings_.insert(findings_.begin(), {"driver", version, "", Status::ok, "ok",
                                             "it is for " + facts_.driver_name(given_.driver), ""});
      } else if (needed_.is_known()) {
        findings_.insert(findings_.begin(),
                         {"driver", "", "", Status::ok, "not-given",
                          "none is given (--driver); these packages need one for " +
                              facts_.driver_name(needed_) + " or later",
                          ""});
      }
      return;
    }
    Words names;
    const Need *most = &too_old_for_.front();
    for (const Need &need : too_old_for_) {
      add_once(names, need.package);
      most = most->driver < need.driver ? &need : most;
    }
    const std::string fix = update_driver(facts_, most->gpu, most->driver) + alternative_;
    for (Finding &finding : findings_) {
      finding.fix = finding.code == "driver-too-old" ? fix : finding.fix;
    }
    findings_.insert(findings_.begin(), {"driver", version, "", Status::failure, "driver-too-old",
                                         "it is too old for " + some_of(names, 4), fix});
  }

  struct Need {
    std::string package;
    Version driver;
    Gpu gpu;
  };

  const Case &given_;
  const Facts &facts_;
  Findings findings_;
  Version needed_; // the oldest driver for all that runs
  std::vector<Need> too_old_for_;
  std::string alternative_; // to a new driver
};

} // namespace

Findings check_packages(const Case &given) {
  Findings findings = PackageCheck(given).run();
  for (const Problem &problem : given.inventory.unsearched) {
    findings.push_back({to_text(to_path(problem.path).filename()), "", "", Status::warning,
                        "unreadable", problem.path + ' ' + problem.message,
                        "run this as a user who may read it"});
  }
  return findings;
}

} // namespace gencode::doctor
