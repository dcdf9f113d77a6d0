#include "doctor/cure.hpp"

#include <array>

namespace gencode::doctor {
namespace {

// NVIDIA's packages of ptxas start there.
constexpr Version first_packaged_toolkit{12, 0};

// The last driver that serves all <gpus>; unknown if there is no end.
Version last_driver_for(const Facts &facts, const Gpus &gpus) {
  Version last;
  for (const Gpu &gpu : gpus) {
    const Version own = facts.architecture(gpu.number).last_driver;
    last = own.is_known() && (!last.is_known() || own < last) ? own : last;
  }
  return last;
}

bool can_install(const Installation &where, Installer installer) {
  return where.form == Installation::Form::folder && where.manifest.empty() &&
         (installer == Installer::conda || (!where.is_externally_managed && !where.python.empty()));
}

Words install_words(const Installation &where, Installer installer) {
  if (installer == Installer::conda) {
    return {where.conda_client, "install", "-p", where.prefix};
  }
  return installer == Installer::uv ? Words{"uv", "pip", "install", "--python", where.python}
         : where.has_pip            ? Words{where.python, "-m", "pip", "install"}
                                    : Words{"pip", "--python", where.python, "install"};
}

// Whether no driver, variable or compiler helps, but only another build.
bool needs_other_build(const Finding &finding) {
  return is_in(
      std::array{Code::no_image, Code::hollow, Code::partial, Code::no_cuda, Code::no_gpu_code},
      finding.code);
}

// Whether the driver does not know the GPU, so that no other build helps.
bool is_drivers_own(const Finding *fault) {
  return fault->owner() == nullptr && fault->effect == Effect::all;
}

// What one package lacks.
struct Patient {
  std::vector<Finding *> faults;
  Version torch; // the release that it must be built for, if that is another

  [[nodiscard]] bool has(Code code) const {
    return any_in(faults, [code](const Finding *one) { return one->code == code; });
  }
};

class CureWriter {
public:
  CureWriter(const Facts &facts, Gpus gpus, bool is_wsl, Findings &findings)
      : facts_(facts), gpus_(std::move(gpus)), is_wsl_(is_wsl) {
    for (Finding &finding : findings) {
      if (finding.is_fault() || finding.code == Code::no_cuda) {
        open_.push_back(&finding);
      } else if (finding.effect == Effect::part && finding.fix.empty()) {
        finding.fix =
            "If that part is used, get a build of it " + wanted_build(facts_, gpus_) + '.';
      } else if (finding.effect == Effect::unknown && finding.code == Code::missing_library) {
        finding.fix = "Unless your program loads it by path, put its folder on the library path.";
      }
    }
  }

  Steps run() {
    std::vector<const Environment *> environments;
    for (const Finding *fault : open_) {
      if (fault->environment != nullptr && !is_in(environments, fault->environment)) {
        environments.push_back(fault->environment);
      }
    }
    change_driver();
    for (const Environment *environment : environments) {
      environment_ = environment;
      if (!take([](const Finding &one) { return one.code == Code::wrong_cpu; }, true).empty()) {
        add({"Install it anew on the machine with " + request() + ", or get a build for " +
             cpu_of(gpus_) + ' ' + wanted_build(facts_, gpus_) + '.'},
            take([](const Finding &) { return true; }));
      }
      unset_variables();
      const std::optional<TorchCure> torch = change_torch();
      change_compilers();
      change_packages(torch);
    }
    // The driver was too old only for what has been replaced.
    for (Finding *fault : open_) {
      fault->fix = "Follow the steps for the packages.";
    }
    return steps_;
  }

private:
  using Faults = std::vector<Finding *>;

  // The open faults of the present environment that pass <test>. They are closed, unless <peeks>.
  template <class Test> Faults take(Test test, bool peeks = false) {
    const auto is_meant = [&](const Finding *one) {
      return (environment_ == nullptr || one->environment == environment_) && test(*one);
    };
    Faults taken = those_in(open_, is_meant);
    open_ = peeks ? open_ : those_in(open_, std::not_fn(is_meant));
    return taken;
  }

  void add(const Step &step, const Faults &cured) {
    if (briefs_.insert(step.brief()).second) {
      steps_.push_back(step);
    }
    for (Finding *fault : cured) {
      fault->fix += (fault->fix.empty() ? "" : step.command.empty() ? " " : " && ") + step.brief();
    }
  }

  [[nodiscard]] std::string request() const { return join(each_of(gpus_, &Gpu::item), ","); }

  void set_driver(Version driver) {
    for (Gpu &gpu : gpus_) {
      gpu.driver = driver;
    }
  }

  // The oldest that serves the GPUs, and every package that can stay.
  [[nodiscard]] Version wanted_driver(Version last) const {
    std::set<std::pair<const Environment *, Size>> replaced;
    for (const Finding *fault :
         those_in(open_, [](auto *one) { return needs_other_build(*one); })) {
      replaced.emplace(fault->environment, fault->package);
      for (const Size member : fault->owner()->has(Trait::torch)
                                   ? moves_with_torch(*fault->environment)
                                   : std::set<Size>()) {
        replaced.emplace(fault->environment, member);
      }
    }
    Version wanted = gpus_[0].driver;
    for (const Finding *fault : open_) {
      if (fault->code == Code::driver_too_old && fault->owner() != nullptr &&
          replaced.count({fault->environment, fault->package}) == 0 &&
          !(last.is_known() && last < fault->driver)) {
        wanted = std::max(wanted, fault->driver);
      }
      for (const Gpu &gpu : is_drivers_own(fault) ? gpus_ : Gpus()) {
        wanted = std::max(wanted, facts_.first_toolkit(gpu.number));
      }
    }
    return wanted;
  }

  void change_driver() {
    const Version present = gpus_[0].driver;
    const Version last = last_driver_for(facts_, gpus_);
    const bool has_dropped = last.is_known() && last < present;
    const Version wanted = has_dropped ? last : wanted_driver(last);
    if (!present.is_known() || wanted == present) {
      return;
    }
    const Faults cured = take([&](const Finding &one) {
      return one.owner() == nullptr || (one.code == Code::driver_too_old && !(wanted < one.driver));
    });
    if (last.is_known() &&
        any_in(gpus_, [&](auto &gpu) { return last < facts_.first_toolkit(gpu.number); })) {
      add({"No one driver serves all of these GPUs. Ask about each machine by itself."}, cured);
      return;
    }
    std::string text = is_wsl_ ? "On Windows, and never in WSL, install" : "Install";
    text += " the driver for " + facts_.driver_name(wanted);
    if (!last.is_known()) {
      text += " or a later one.";
    } else {
      text +=
          wanted < last ? " or a later one up to " + std::to_string(facts_.branch_of(last)) : "";
      text += ", the last for this GPU.";
    }
    if (all_in(gpus_, [&](const Gpu &gpu) { return facts_.architecture(gpu.number).is_tegra; })) {
      text = "Install a JetPack with CUDA " + wanted.str() + " or later.";
    } else if (!any_in(cured, &is_drivers_own) && !fitting_toolkits(facts_, gpus_).empty()) {
      text += " If you cannot, get builds " + wanted_build(facts_, gpus_) + '.';
    }
    add({text}, cured);
    set_driver(wanted);
  }

  [[nodiscard]] Step variable_step(const std::string &text, const std::string &setting) const {
    const Installation &where = environment_->installation;
    return where.form == Installation::Form::image
               ? Step{text + " For that, the container needs " + setting + " in its environment."}
               : command_step(text, {}, where.is_windows, {setting});
  }

  void unset_variables() {
    for (Finding *fault : take([](const Finding &one) { return one.code == Code::jit_variable; })) {
      add(variable_step("Unset " + fault->variable + '.', fault->variable + '='), {fault});
    }
  }

  std::optional<TorchCure> change_torch() {
    const std::set<Size> family = moves_with_torch(*environment_);
    const auto is_cured = [&](const Finding &one) {
      return family.count(one.package) != 0 && one.code != Code::unreadable;
    };
    // triton by itself may do with another ptxas.
    const Faults faults =
        take([&](const Finding &one) { return is_cured(one) && !one.owner()->has(Trait::triton); },
             true);
    if (faults.empty()) {
      return std::nullopt;
    }
    const TorchCure torch =
        cure_torch(facts_, *environment_, gpus_, all_in(faults, [](const Finding *one) {
                     return one->code == Code::missing_library || one->code == Code::missing_symbol;
                   }));
    add(torch.step, take(is_cured));
    return torch;
  }

  [[nodiscard]] std::optional<Step> other_ptxas(const Finding &fault) const {
    const Package &package = *fault.owner();
    const Gpus own = those_in(gpus_, [&](const Gpu &gpu) { return gpu.label == fault.gpu; });
    const std::optional<CompilerRule> rule = compiler_rule(package, own.at(0));
    const std::string name = rule ? rule->variable() : "";
    const bool is_windows = environment_->installation.is_windows;
    // sh cannot set a variable with a dash or a dot in its name.
    if (!rule || (!is_windows && contains_any(name, {"-", "."}))) {
      return std::nullopt;
    }
    // It must serve each GPU that goes by the same variable.
    const auto serves_all = [&](Version version) {
      return all_in(gpus_, [&](const Gpu &gpu) {
        const std::optional<CompilerRule> other = compiler_rule(package, gpu);
        return !other || other->variable() != name || other->accepts(facts_, version, gpu);
      });
    };
    for (const Compiler &other : environment_->compilers) {
      if (!name.empty() && !other.is_nvrtc && ends_with(other.path, ".exe") == is_windows &&
          serves_all(other.version)) {
        return variable_step("Have " + package.name + " use the ptxas of CUDA " +
                                 other.version.str() + '.',
                             name + '=' + other.path);
      }
    }
    for (const Toolkit &toolkit : facts_.toolkits()) {
      if (const Version version = toolkit.version;
          !(version < first_packaged_toolkit) && serves_all(version)) {
        const std::string source = package.installer == Installer::conda ? "cuda-nvcc-tools"
                                   : version.major == first_packaged_toolkit.major
                                       ? "nvidia-cuda-nvcc-cu12"
                                       : "nvidia-cuda-nvcc";
        return Step{"Get the ptxas of CUDA " + version.str() +
                    ", from that toolkit or from the package " + source +
                    (name.empty() ? "." : ", and put its path in " + name + '.')};
      }
    }
    return std::nullopt;
  }

  void change_compilers() {
    for (Finding *fault : take([](const Finding &one) { return one.is_compiler; })) {
      const Package &package = *fault->owner();
      const std::string toolkits = toolkits_for(facts_, gpus_);
      if (is_nvidia(package.role)) {
        add({"Get an NVRTC of " + toolkits + " in the place of " + fault->paths.at(0) +
             ". If that is another major, get builds for it of the packages that use it."},
            {fault});
      } else {
        add(other_ptxas(*fault).value_or(
                Step{"Get a release of " + package.name + " that compiles with " + toolkits +
                     (package.has(Trait::triton) ? ", and the PyTorch that goes with it." : ".")}),
            {fault});
      }
    }
  }

  void reinstall(const Package &package, const Faults &faults) {
    const std::string text = "Install " + package.name + " again.";
    const Size plus = package.version.find('+');
    const bool is_torchs = package.has(Trait::torch) || package.has(Trait::companion);
    Words words = {"--force-reinstall", "--no-deps", package.name + "==" + package.version};
    if (package.installer == Installer::conda) {
      const bool is_usual = package.channel.empty() || contains(package.channel, "conda-forge");
      words.back() += '=' + package.build;
      append(words, {"-c", is_usual ? "conda-forge" : package.channel});
    } else if (plus != std::string::npos && is_torchs) {
      append(words, {package.installer == Installer::uv ? "--index" : "--index-url",
                     "https://download.pytorch.org/whl/" + package.version.substr(plus + 1)});
    } else if (plus != std::string::npos || package.is_from_url || package.is_local_build ||
               package.installer == Installer::none) {
      add({"Get " + package.name + " again from where it came."}, faults);
      return;
    }
    add(install_step(text, "a whole copy of " + package.name + ' ' + package.version,
                     environment_->installation, package.installer, words),
        faults);
  }

  // It was built from a folder or a URL, or by pip from the source that its index has.
  void rebuild(const Package &package, const std::string &wanted, const Faults &faults) {
    if (package.keeps_objects) {
      add(command_step("Have the next build of " + package.name +
                           " compile its CUDA sources again.",
                       {"find", package.source, "-name", "*.cu", "-exec", "touch", "{}", "+"}),
          faults);
    }
    Words words = {"gencode", "run", "--for", request(), "--force", "--"};
    append(words, install_words(environment_->installation, package.installer));
    append(words, {"--force-reinstall", "--no-deps", "--no-cache-dir", "--no-build-isolation"});
    append(words, package.is_editable ? Words{"-e"} : Words());
    append(words, !package.source.empty()
                      ? Words{package.source}
                      : Words{"--no-binary", package.name,
                              package.name + "==" + split(package.version, "+").at(0)});
    add(command_step(
            "Build " + package.name + " again, " + wanted +
                ". That needs such a toolkit, and all of Gencode (pip install gencode-cuda).",
            words, false, build_switches(package.name)),
        faults);
  }

  // NVIDIA's libraries come with what needs them, and another PyTorch breaks what links the old.
  std::map<Size, Patient> patients(const std::optional<TorchCure> &torch) {
    const std::vector<Package> &packages = environment_->packages;
    std::map<Size, Patient> all;
    for (Finding *fault : take([](const Finding &) { return true; })) {
      const Package &package = *fault->owner();
      const bool is_brought =
          is_nvidia(package.role) && package.asker != no_package && fault->code != Code::unreadable;
      all[is_brought ? package.asker : fault->package].faults.push_back(fault);
    }
    const Size own = environment_->find(Trait::torch);
    const Version installed = own == no_package ? Version() : Version::parse(packages[own].version);
    const Version release = torch && torch->release.is_known() ? torch->release : installed;
    const std::set<Size> family = torch ? moves_with_torch(*environment_) : std::set<Size>();
    for (const Library &library : environment_->libraries) {
      // conda's solver moves its own packages along.
      const bool breaks = library.links_torch && !(release == installed) &&
                          packages[library.package].installer != Installer::conda;
      if ((breaks || !library.missing_symbol.empty()) && family.count(library.package) == 0 &&
          (breaks || all.count(library.package) != 0)) {
        all[library.package].torch = release;
      }
    }
    return all;
  }

  void change_packages(const std::optional<TorchCure> &torch) {
    const Installation &where = environment_->installation;
    // Packages that get the same sentence share it.
    std::map<std::string, std::pair<Words, Faults>> sentences;
    for (const auto &entry : patients(torch)) {
      const Package &package = environment_->packages[entry.first];
      const Patient &patient = entry.second;
      const auto say = [&](const std::string &sentence) {
        sentences[sentence].first.push_back(package.name);
        append(sentences[sentence].second, patient.faults);
      };
      const std::string wanted =
          (patient.torch.is_known() ? "for PyTorch " + patient.torch.str() + " and " : "") +
          wanted_build(facts_, gpus_);
      const bool is_own = !is_nvidia(package.role) && package.installer != Installer::conda &&
                          (package.is_local_build || build_switches(package.name).size() > 1);
      if (patient.has(Code::unreadable)) {
        reinstall(package, patient.faults);
        continue;
      }
      if (patient.has(Code::missing_library)) {
        say("Install the missing library of {}, and put it on the library path. Or get a build for "
            "the libraries that are installed.");
        if (!patient.torch.is_known() &&
            all_in(patient.faults, [](auto *one) { return one->code == Code::missing_library; })) {
          continue;
        }
      }
      if (is_own && can_install(where, package.installer) && !where.is_windows &&
          (!torch || !torch->step.command.empty()) && !fitting_toolkits(facts_, gpus_).empty()) {
        rebuild(package, wanted, patient.faults);
      } else if (environment_->was_watched && package.installer == Installer::none) {
        const std::string file =
            patient.faults.empty() ? package.name : patient.faults[0]->paths.at(0);
        say(join({"If the program has compiled", file,
                  "itself, delete that build from its cache, so that it is built again. Otherwise "
                  "get a build",
                  wanted + '.'},
                 " "));
      } else {
        say(install_step("Get a build of {} " + wanted + '.', "that", where, Installer::none, {})
                .text);
      }
    }
    for (const auto &[sentence, those] : sentences) {
      constexpr Size most = 8;
      add({replaced(sentence, "{}", some_of(those.first, most))}, those.second);
    }
  }

  const Facts &facts_;
  Gpus gpus_; // with the driver that they will have
  bool is_wsl_;
  Faults open_;
  const Environment *environment_ = nullptr; // that is being cured
  Steps steps_;
  std::set<std::string> briefs_;
};

} // namespace

std::vector<Version> fitting_toolkits(const Facts &facts, const Gpus &gpus) {
  return those_in(each_of(facts.toolkits(), &Toolkit::version), [&](Version toolkit) {
    return all_in(gpus, [&](const Gpu &gpu) {
      // Thor's code goes by the name that its driver knows.
      const bool is_renamed = facts.architecture(gpu.number).other_name != 0;
      if (!gpu.driver.is_known()) {
        return is_renamed ? facts.knows_name(toolkit, gpu.number)
                          : facts.builds(toolkit, gpu.number);
      }
      return facts.builds(toolkit, gpu.number) &&
             (is_renamed ? toolkit.major == gpu.driver.major : toolkit.major <= gpu.driver.major);
    });
  });
}

std::string toolkits_for(const Facts &facts, const Gpus &gpus) {
  const std::vector<Version> fitting = fitting_toolkits(facts, gpus);
  if (fitting.empty()) {
    return gpus.size() > 1 ? "a CUDA for each GPU, since none serves them all" : "a later CUDA";
  }
  const std::string first = "CUDA " + fitting.front().str();
  return fitting.back() == facts.toolkits().back().version ? first + " or later"
         : fitting.size() == 1                             ? first
         : fitting.front() == facts.toolkits().front().version
             ? "CUDA " + fitting.back().str() + " or earlier"
             : first + " to " + fitting.back().str();
}

std::string wanted_build(const Facts &facts, const Gpus &gpus) {
  const std::vector<Version> fitting = fitting_toolkits(facts, gpus);
  Words capabilities;
  for (const Gpu &gpu : gpus) {
    // Thor goes by the name that those toolkits have for it.
    const bool is_renamed = !fitting.empty() && !facts.knows_name(fitting[0], gpu.number);
    const int number = is_renamed ? facts.architecture(gpu.number).other_name : gpu.number;
    add_once(capabilities, gpu.capability + " (sm_" + std::to_string(number) + ')');
  }
  return "for capability " + listed(capabilities) + ", made with " + toolkits_for(facts, gpus);
}

Step install_step(const std::string &text, const std::string &wanted, const Installation &where,
                  Installer installer, const Words &words, const Words &settings) {
  if (where.form == Installation::Form::sealed) {
    return {text + " Only its maker can change it, so ask for a release with " + wanted + '.'};
  }
  if (where.form == Installation::Form::image) {
    return {text + " Make the image again with " + wanted + '.'};
  }
  if (!where.manifest.empty()) {
    return {text + " Require " + wanted + " in the project's " + where.manifest +
            ", since its next sync undoes anything else."};
  }
  if (words.empty() || !can_install(where, installer)) {
    return {text + (words.empty() ? "" : " Its Python needs " + wanted + '.')};
  }
  Words command = install_words(where, installer);
  append(command, words);
  const bool needs_pip = installer == Installer::pip && !where.has_pip;
  return command_step(text +
                          (needs_pip ? " Any pip from 22.3 on will do (python -m ensurepip)." : ""),
                      command, where.is_windows, settings);
}

Steps cure(const Facts &facts, Gpus gpus, bool is_wsl, Findings &findings) {
  return CureWriter(facts, std::move(gpus), is_wsl, findings).run();
}

} // namespace gencode::doctor
