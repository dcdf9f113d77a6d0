// PyTorch's published builds, and which of them to install.
#include "doctor/cure.hpp"

namespace gencode::doctor {
namespace {

struct TorchBuild {
  Version torch;
  std::string variant; // cu128
  std::string platform;
  Binary code;
  Record release; // its row of data/torch_releases.tsv
};

Binary code_of(const std::string &variant, const std::string &archs) {
  Binary code;
  const auto number = static_cast<int>(leading_number(variant.substr(2)));
  code.toolkit = {number / 10, number % 10};
  Part &part = code.parts.emplace_back();
  for (const std::string &entry : split(archs, ";")) {
    const Version arch = Version::parse(entry);
    const Image image{arch.major * 10 + arch.minor, Suffix::none, ImageKind::sass, {}, false};
    part.images.insert(image);
    part.places.emplace(image, KernelState::unread);
  }
  return code;
}

std::vector<TorchBuild> torch_builds() {
  std::vector<TorchBuild> builds;
  const std::vector<Record> rows = read_table("torch_builds");
  for (const Record &release : read_table("torch_releases")) {
    for (const Record &row : rows) {
      if (row.text("torch") == release.text("torch")) {
        builds.push_back({Version::parse(row.text("torch")), row.text("variant"),
                          row.text("platform"), code_of(row.text("variant"), row.text("archs")),
                          release});
      }
    }
  }
  return builds;
}

class TorchChoice {
public:
  TorchChoice(const Facts &facts, const Environment &environment, const Gpus &gpus)
      : facts_(facts), environment_(environment), gpus_(gpus),
        family_(moves_with_torch(environment)),
        torch_(environment.packages[environment.find(Trait::torch)]),
        installed_(Version::parse(torch_.version)),
        is_conda_(torch_.installer == Installer::conda) {
    std::string machine = cpu_of(gpus);
    bool is_windows = environment.installation.is_windows;
    for (const Library &library : environment.libraries) {
      if (library.code && family_.count(library.package) != 0 &&
          library.role == LibraryRole::torch) {
        toolkit_ = library.code->toolkit;
        machine = library.machine;
      }
      is_windows |= ends_with(library.path, ".dll");
    }
    platform_ = !environment.platform.empty() ? environment.platform
                                              : std::string(is_windows ? "windows-" : "linux-") +
                                                    (machine == "aarch64" ? machine : "x86_64");
  }

  [[nodiscard]] TorchCure run(bool may_repeat) const {
    const TorchBuild *build = best_for(gpus_, environment_.python, may_repeat);
    if (build == nullptr || builds_.back().torch < installed_) {
      return {{what_to_look_for()}, {}};
    }
    std::string text = installed_ < build->torch   ? "Upgrade to PyTorch "
                       : build->torch < installed_ ? "Go back to PyTorch "
                                                   : "Install PyTorch ";
    text += build->torch.str();
    return {is_conda_ ? by_conda(text, *build) : by_pip(text, *build), build->torch};
  }

private:
  // NVRTC comes with a build, and must know the GPU too. Orin is served from where it joins the
  // rest.
  [[nodiscard]] bool serves(const TorchBuild &build, const Gpu &gpu) const {
    return passes(judge(facts_, build.code, gpu), {}) &&
           facts_.knows_name(build.code.toolkit, gpu.number) &&
           !(build.code.toolkit < facts_.architecture(gpu.number).joins);
  }

  // Whether the triton that comes with <build> compiles for the GPUs, as far as any does.
  [[nodiscard]] bool has_fitting_triton(const TorchBuild &build) const {
    const Size index = environment_.find(Trait::triton);
    return index == no_package || all_in(gpus_, [&](const Gpu &gpu) {
             Package triton = environment_.packages[index];
             triton.version = build.release.text("triton");
             const std::optional<CompilerRule> rule = compiler_rule(triton, gpu);
             triton.version = builds_.back().release.text("triton");
             return rule ? !rule->bundled.is_known() || rule->accepts(facts_, rule->bundled, gpu)
                         : !compiler_rule(triton, gpu);
           });
  }

  // The same release keeps the extensions working. Else conda is given the oldest that serves, and
  // pip the newest. Of its variants, the best keeps the CUDA major, and asks least of the driver.
  [[nodiscard]] const TorchBuild *best_for(const Gpus &gpus, Version python,
                                           bool may_repeat) const {
    constexpr int usual_major = 12;
    const int major = std::max(usual_major, toolkit_.major >= usual_major ? toolkit_.major
                                                                          : gpus[0].driver.major);
    const auto rank = [&](const TorchBuild &build) {
      const bool is_back = build.torch < installed_;
      return std::tuple(!(build.torch == installed_), !has_fitting_triton(build), is_back,
                        is_conda_ && !is_back ? build.torch.minor : -build.torch.minor,
                        std::abs(build.code.toolkit.major - major), build.code.toolkit);
    };
    const TorchBuild *best = nullptr;
    for (const TorchBuild &build : builds_) {
      const bool is_installed =
          build.torch == installed_ && (is_conda_ ? is_in(fitting_toolkits(facts_, gpus), toolkit_)
                                                  : ends_with(torch_.version, '+' + build.variant));
      if (build.platform == platform_ && (may_repeat || !is_installed) &&
          (!python.is_known() || is_in_range(python, build.release.text("pythons"))) &&
          all_in(gpus, [&](const Gpu &gpu) { return serves(build, gpu); }) &&
          (best == nullptr || rank(build) < rank(*best))) {
        best = &build;
      }
    }
    return best;
  }

  // Exact pins make the installer replace these, and it leaves alone all that need not move.
  [[nodiscard]] Step by_pip(std::string text, const TorchBuild &build) const {
    const auto pin = [&](const Package &package, const std::string &release) {
      const bool stays = Version::parse(package.version) == Version::parse(release);
      return package.name + "==" + (stays ? split(package.version, "+").at(0) : release + ".0") +
             '+' + build.variant;
    };
    Words words = {pin(torch_, build.torch.str())};
    std::string option = torch_.installer == Installer::uv ? "--index" : "--index-url";
    for (const Size index : family_) {
      const Package &package = environment_.packages[index];
      if (const std::string release = build.release.text(package.name);
          package.name == "triton-windows") {
        // Only PyPI has it.
        words.push_back(package.name + "==" + build.release.text("triton") + ".*");
        option = torch_.installer == Installer::uv ? option : "--extra-index-url";
      } else if (package.has(Trait::companion) && !package.has(Trait::triton)) {
        // torchaudio's last release serves all later ones of PyTorch.
        words.push_back(release.empty() ? package.name + ">=2.11" : pin(package, release));
      }
    }
    const std::string index = "https://download.pytorch.org/whl/" + build.variant;
    const std::string wanted = listed(words) + " from the index " + index + " (for those alone)";
    append(words, {option, index});
    text += " for CUDA " + build.code.toolkit.str() + " (" + build.variant + ").";
    text += has_fitting_triton(build) ? "" : " Its triton may need a newer ptxas for this GPU.";
    return install_step(text, wanted, environment_.installation, torch_.installer, words);
  }

  // The solver may remove what is not named, and moves what is named without a version.
  [[nodiscard]] Step by_conda(std::string text, const TorchBuild &build) const {
    const bool is_back = build.torch < installed_;
    const std::vector<Version> toolkits = fitting_toolkits(facts_, gpus_);
    const Version last = toolkits.empty() ? build.code.toolkit : toolkits.back();
    Words words = {"pytorch " + (is_back ? build.torch.str() + ".*" : ">=" + build.torch.str()) +
                       " cuda*",
                   "cuda-version>=" + (toolkits.empty() ? last : toolkits.front()).str() + ",<" +
                       std::to_string(last.major + 1)};
    const std::string wanted =
        in_quotes(words[0]) + " and " + in_quotes(words[1]) + " from conda-forge";
    for (Size index = 0; index < environment_.packages.size(); ++index) {
      const Package &package = environment_.packages[index];
      if (package.installer == Installer::conda && package.is_requested &&
          !package.has(Trait::torch) && package.name != "cuda-version") {
        const bool may_move = any_in(environment_.closure_of(index), [&](Size other) {
          const Package &needed = environment_.packages[other];
          return needed.has(Trait::torch) || is_nvidia(needed.role) || needed.is_labelled;
        });
        words.push_back(package.name + (may_move ? "" : "==" + package.version));
      }
    }
    append(words, {"-c", "conda-forge"});
    const Version driver = gpus_[0].driver.is_known() ? gpus_[0].driver : last;
    text +=
        std::string(is_back ? "" : " or later") +
        ", in a build for CUDA. Then ask again, since conda does not say which GPUs a build has.";
    return install_step(
        text, wanted, environment_.installation, Installer::conda, words,
        environment_.installation.is_here ? Words() : Words{"CONDA_OVERRIDE_CUDA=" + driver.str()});
  }

  [[nodiscard]] std::string what_to_look_for() const {
    const std::string wanted = wanted_build(facts_, gpus_) + '.';
    if (builds_.back().torch < installed_) {
      return "PyTorch " + installed_.str() +
             " is newer than Gencode knows. Look for a build of it " + wanted;
    }
    if (const TorchBuild *build = best_for(gpus_, {}, false)) {
      return "No PyTorch for Python " + environment_.python.str() +
             " serves this. Make a new environment with Python " +
             replaced(build->release.text("pythons"), "-", " to ") + ", and install PyTorch " +
             build->torch.str() + " (" + build->variant + ") and your other packages there.";
    }
    if (gpus_.size() > 1 && all_in(gpus_, [&](const Gpu &gpu) {
          return best_for({gpu}, environment_.python, true) != nullptr;
        })) {
      return "No published PyTorch serves all of these GPUs. Keep an environment for each.";
    }
    return "PyTorch's own index has no build for this GPU and driver. Look for one " + wanted +
           (facts_.architecture(gpus_[0].number).is_tegra ? " For Jetson, NVIDIA publishes those."
                                                          : "");
  }

  const Facts &facts_;
  const Environment &environment_;
  const Gpus &gpus_;
  std::set<Size> family_;
  const Package &torch_;
  Version installed_;
  bool is_conda_;
  Version toolkit_; // of the installed build
  std::string platform_;
  std::vector<TorchBuild> builds_ = torch_builds();
};

} // namespace

std::set<Size> moves_with_torch(const Environment &environment) {
  const Size torch = environment.find(Trait::torch);
  if (torch == no_package) {
    return {};
  }
  std::set<Size> family = those_in(environment.closure_of(torch), [&](Size index) {
    const Package &package = environment.packages[index];
    // conda has PyTorch's other GPU libraries as packages, and they follow cuda-version.
    return is_nvidia(package.role) || package.installer == Installer::conda || index == torch;
  });
  for (Size index = 0; index < environment.packages.size(); ++index) {
    if (environment.packages[index].has(Trait::companion)) {
      family.insert(index);
    }
  }
  return family;
}

TorchCure cure_torch(const Facts &facts, const Environment &environment, const Gpus &gpus,
                     bool may_repeat) {
  return TorchChoice(facts, environment, gpus).run(may_repeat);
}

} // namespace gencode::doctor
