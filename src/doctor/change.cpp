// The changes that cure one finding: a variable, a compiler, or another build of a package.
#include "doctor/change.hpp"

#include "base/lists.hpp"
#include "doctor/compilers.hpp"

namespace gencode::doctor {
namespace {

// NVIDIA's packages of ptxas and NVRTC start there.
constexpr Version first_packaged_toolkit{12, 0};

// PTX needs the driver of its own toolkit, so conda is held to that where it can be.
std::vector<Version> bounded_toolkits(const Facts &facts, const Gpus &gpus) {
  const std::vector<Version> fitting = fitting_toolkits(facts, gpus);
  const Version driver = gpus.at(0).driver;
  const auto bounded =
      those_in(fitting, [&](Version one) { return !driver.is_known() || !(driver < one); });
  return bounded.empty() ? fitting : bounded;
}

// ">=12.8,<12.10" for 12.8 and 12.9.
std::string range_of(Version first, Version last) {
  return ">=" + first.str() + ",<" + Version{last.major, last.minor + 1}.str();
}

// Later minors will do, unless it <is_exact>.
cure::Install tool_install(Installer installer, const std::string &tool, Version toolkit,
                           bool is_exact = false) {
  constexpr int last_major_in_name = 12;
  const std::string range = is_exact
                                ? range_of(toolkit, toolkit)
                                : ">=" + toolkit.str() + ",<" + std::to_string(toolkit.major + 1);
  if (installer == Installer::conda) {
    return {installer,
            {{"cuda-" + tool + (tool == "nvcc" ? "-tools" : ""), range, ""},
             {"cuda-version", range, ""}},
            "",
            false,
            toolkit};
  }
  const std::string tag =
      toolkit.major <= last_major_in_name ? "-cu" + std::to_string(toolkit.major) : "";
  return {installer, {{"nvidia-cuda-" + tool + tag, range, ""}}, "", false, {}};
}

class Prescriber {
public:
  Prescriber(const Facts &facts, const Environment &environment, const Gpus &gpus,
             const Finding &finding)
      : facts_(facts), environment_(environment), gpus_(gpus), finding_(finding),
        package_(environment.packages[finding.package]) {}

  [[nodiscard]] std::optional<Change> run() const {
    if (finding_.code == "jit-variable") {
      const std::string name = finding_.fix;
      return Change{{{"Unset " + name + '.', cure::SetVariable{name, ""}}},
                    cost::variable,
                    [name](Environment &changed) { changed.variables.erase(name); }};
    }
    if (finding_.is_compiler) {
      if (std::optional<Change> change = is_nvidia(package_.role) ? other_nvrtc() : other_ptxas()) {
        return change;
      }
    }
    return fitting_toolkits(facts_, gpus_).empty() ? std::nullopt : std::optional(other_build());
  }

private:
  [[nodiscard]] std::optional<Change> other_nvrtc() const {
    const Size index = finding_.package;
    const auto old =
        std::find_if(environment_.compilers.begin(), environment_.compilers.end(),
                     [index](const Compiler &one) { return one.is_nvrtc && one.package == index; });
    // Programs load it by its major, so another major needs other builds of them.
    for (const Version toolkit : fitting_toolkits(facts_, gpus_)) {
      if (toolkit.major == old->version.major && !(toolkit < first_packaged_toolkit) &&
          all_in(gpus_, [&](const Gpu &gpu) { return nvrtc_knows(facts_, toolkit, gpu); })) {
        // The PTX of a later one would need a later driver.
        const bool is_exact = old->ptx_taker != no_package;
        const std::string later = " or a later " + std::to_string(toolkit.major) + ".x";
        Change change{{{"Install NVRTC " + toolkit.str() + (is_exact ? "" : later), {}}},
                      cost::tool,
                      [index, toolkit](Environment &changed) {
                        for (Compiler &compiler : changed.compilers) {
                          compiler.version = compiler.is_nvrtc && compiler.package == index
                                                 ? toolkit
                                                 : compiler.version;
                        }
                      }};
        if (contains(package_.name, "cuda-nvrtc")) {
          change.steps[0].text += '.';
          change.steps[0].change = tool_install(package_.installer, "nvrtc", toolkit, is_exact);
        } else {
          change.steps[0].text += ", in the place of " + old->shown + '.';
          change.cost = cost::search;
        }
        return change;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Change> other_ptxas() const {
    const auto is_meant = [&](const Gpu &gpu) { return gpu.label == finding_.gpu; };
    const std::optional<CompilerRule> rule =
        compiler_rule(package_, *std::find_if(gpus_.begin(), gpus_.end(), is_meant));
    const std::string name = rule ? rule->variable() : "";
    const bool is_windows = environment_.installation.is_windows;
    // (sh cannot set a variable with a dash or a dot in its name.)
    if (!rule || (!is_windows && contains_any(name, {"-", "."}))) {
      return std::nullopt;
    }
    // It must serve each GPU that goes by the same variable.
    const auto serves_all = [&](Version version) {
      return all_in(gpus_, [&](const Gpu &gpu) {
        const std::optional<CompilerRule> own = compiler_rule(package_, gpu);
        return !own || own->variable() != name || own->accepts(facts_, version, gpu);
      });
    };
    for (const Compiler &other : environment_.compilers) {
      if (!name.empty() && !other.is_nvrtc && ends_with(other.path, ".exe") == is_windows &&
          serves_all(other.version)) {
        return naming_ptxas(name, other);
      }
    }
    for (const Toolkit &toolkit : facts_.toolkits()) {
      if (!(toolkit.version < first_packaged_toolkit) && serves_all(toolkit.version)) {
        return installing_ptxas(name, toolkit.version);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Change naming_ptxas(const std::string &name, const Compiler &ptxas) const {
    return {{{"Have " + package_.name + " use the ptxas of CUDA " + ptxas.version.str() + '.',
              cure::SetVariable{name, ptxas.path}}},
            cost::variable,
            [name, path = ptxas.path](Environment &changed) { changed.variables[name] = path; }};
  }

  [[nodiscard]] Change installing_ptxas(const std::string &name, Version toolkit) const {
    const Installation &where = environment_.installation;
    const bool is_conda = package_.installer == Installer::conda;
    const std::string inner = toolkit.major == first_packaged_toolkit.major
                                  ? "cuda_nvcc"
                                  : "cu" + std::to_string(toolkit.major);
    Compiler ptxas;
    ptxas.path = is_conda ? where.prefix + (where.is_windows ? "/Library" : "")
                          : package_.site + "/nvidia/" + inner;
    ptxas.path += where.is_windows ? "/bin/ptxas.exe" : "/bin/ptxas";
    ptxas.version = toolkit;
    ptxas.is_on_path = is_conda;
    Change change = naming_ptxas(name, ptxas);
    change.steps.resize(name.empty() ? 0 : 1);
    change.steps.insert(change.steps.begin(), {"Install a ptxas that knows the GPU.",
                                               tool_install(package_.installer, "nvcc", toolkit)});
    change.cost += cost::tool;
    change.apply = [ptxas, name](Environment &changed) {
      changed.compilers =
          those_in(changed.compilers, [&](const Compiler &one) { return one.path != ptxas.path; });
      changed.compilers.insert(changed.compilers.begin(), ptxas);
      changed.variables[name] = ptxas.path;
    };
    return change;
  }

  // NVIDIA's libraries come with what needs them.
  [[nodiscard]] Size package_to_replace() const {
    for (Size index = 0; is_nvidia(package_.role) && index < environment_.packages.size();
         ++index) {
      const Package &other = environment_.packages[index];
      if (other.is_loaded && !is_nvidia(other.role) && other.needs.count(finding_.package) != 0 &&
          finding_.code != "unreadable") {
        return index;
      }
    }
    return finding_.package;
  }

  [[nodiscard]] std::string request() const {
    Words items;
    for (const Gpu &gpu : gpus_) {
      add_once(items, gpu.item);
    }
    return join(items, ",");
  }

  // What a build must be, to cure the finding.
  [[nodiscard]] std::string wanted_build() const {
    const Size torch = environment_.find({"torch", "pytorch"});
    if (finding_.code == "missing-symbol" && torch != no_package) {
      return "for PyTorch " + Version::parse(environment_.packages[torch].version).str() +
             ", with which the present one does not import";
    }
    if (finding_.code == "wrong-cpu") {
      return "for " + cpu_of(gpus_) + " that holds " + archs_and_toolkits(facts_, gpus_);
    }
    if (finding_.code == "missing-library") {
      return "for the CUDA and the PyTorch that are installed";
    }
    return (finding_.code == "hollow" ? "whose kernels are written for " : "that holds ") +
           archs_and_toolkits(facts_, gpus_);
  }

  [[nodiscard]] Version toolkit_of(Size index) const {
    Version toolkit;
    for (const Library &library : environment_.libraries) {
      toolkit = library.package == index && library.code ? std::max(toolkit, library.code->toolkit)
                                                         : toolkit;
    }
    return toolkit;
  }

  void by_rebuild(const Package &package, Change &change) const {
    Words what = package.is_editable ? Words{"-e", package.source} : Words{package.source};
    if (package.source.empty()) {
      what = {"--no-binary", package.name,
              package.name + "==" + package.version.substr(0, package.version.find('+'))};
    }
    change.steps.clear();
    if (!package.kept_objects.empty()) {
      change.steps.push_back(
          {"Delete the objects of its last build.", cure::Delete{package.kept_objects}});
    }
    change.steps.push_back(
        {"Make a build of " + package.name + ' ' + wanted_build() + '.',
         cure::Rebuild{package.installer, request(), cure::build_switches(package.name), what}});
    change.cost = cost::rebuild;
  }

  // An index has no list of archs, so this goes by the toolkit.
  void by_installer(Size index, Change &change) const {
    const Package &package = environment_.packages[index];
    const Version toolkit = toolkit_of(index);
    const bool is_outgrown =
        toolkit.is_known() && toolkit < fitting_toolkits(facts_, gpus_).front();
    cure::Install install{package.installer, {{package.name, "", ""}}, "", false, {}};
    if (finding_.code == "unreadable") {
      install.packages[0].versions = "==" + package.version;
      install.replaces = true;
      change.steps[0].text = "Install " + package.name + " again.";
    } else if (package.installer == Installer::conda &&
               (finding_.code != "no-image" || is_nvidia(package_.role) ||
                !is_within_bounds(facts_, gpus_, toolkit))) {
      install.packages[0].build =
          is_nvidia(package.role) || package.label.empty() ? "" : '*' + package.label + '*';
      const bool is_same_fit = is_within_bounds(facts_, gpus_, toolkit) || !toolkit.is_known();
      install.packages[0].versions = is_same_fit ? "!=" + package.version : "";
      bound_cuda(facts_, gpus_, install);
    } else if (package.installer == Installer::conda || !(is_outgrown || finding_.is_compiler)) {
      return;
    }
    change.steps[0].change = install;
    change.cost = cost::rebuild;
    change.is_likely = true;
  }

  [[nodiscard]] Change other_build() const {
    const Size index = package_to_replace();
    const Package &package = environment_.packages[index];
    const std::set<Size> replaced = {index, finding_.package};
    Change change{{{"Get a build of " + package.name + ' ' + wanted_build() + '.', {}}},
                  cost::search,
                  [replaced](Environment &changed) { forget(changed, replaced); }};
    const bool has_sdist = package.is_local_build || cure::build_switches(package.name).size() > 1;
    const std::set<Size> family = moves_with_torch(environment_);
    if (family.count(index) != 0) {
      change.steps[0].text = torch_to_look_for(facts_, environment_, gpus_);
      change.apply = [family](Environment &changed) { forget(changed, family); };
    } else if (finding_.code == "wrong-cpu") {
      change.steps[0].text = "Install it anew on the machine with " + request() +
                             ", or get a build " + wanted_build() + '.';
      change.apply = [](Environment &changed) {
        for (Package &each : changed.packages) {
          each.is_loaded = each.is_only_label = false;
        }
        changed.libraries.clear();
        changed.compilers.clear();
      };
    } else if (finding_.code == "missing-library" && !contains(finding_.message, "(only ")) {
      change.steps[0].text =
          "Install the library that " + package.name + " lacks, and put it on the library path.";
    } else if (package.installer == Installer::none && finding_.code == "unreadable") {
      change.steps[0].text = "Fetch " + package.name + " again.";
    } else if (has_sdist && package.installer != Installer::conda &&
               finding_.code != "unreadable") {
      by_rebuild(package, change);
    } else if (package.installer != Installer::none) {
      by_installer(index, change);
    }
    if (change.cost == cost::search && is_one_of(finding_.code, {"no-image", "missing-symbol"}) &&
        family.count(index) == 0) {
      change.steps[0].text += " From its source: gencode run --for " + shell_word(request()) +
                              " -- <its build command>";
    }
    return change;
  }

  const Facts &facts_;
  const Environment &environment_;
  const Gpus &gpus_;
  const Finding &finding_;
  const Package &package_;
};

} // namespace

std::vector<Version> fitting_toolkits(const Facts &facts, const Gpus &gpus) {
  std::vector<Version> fitting;
  for (const Toolkit &toolkit : facts.toolkits()) {
    if (all_in(gpus, [&](const Gpu &gpu) {
          // Thor's code goes by the name that its driver knows.
          const bool builds =
              facts.architecture(gpu.number).other_name != 0 && !gpu.driver.is_known()
                  ? nvrtc_knows(facts, toolkit.version, gpu)
                  : facts.builds(toolkit.version, gpu.number) &&
                        (facts.architecture(gpu.number).other_name == 0 ||
                         toolkit.version.major == gpu.driver.major);
          return builds && (!gpu.driver.is_known() || toolkit.version.major <= gpu.driver.major);
        })) {
      fitting.push_back(toolkit.version);
    }
  }
  return fitting;
}

std::string archs_and_toolkits(const Facts &facts, const Gpus &gpus) {
  Words archs;
  for (const Gpu &gpu : gpus) {
    add_once(archs, "sm_" + std::to_string(gpu.number));
  }
  const std::vector<Version> fitting = fitting_toolkits(facts, gpus);
  const std::string last = archs.back();
  archs.pop_back();
  std::string list = archs.empty() ? last : join(archs, ", ") + " and " + last;
  if (fitting.empty()) {
    return list;
  }
  const std::string start = list + ", made with CUDA ";
  if (!(fitting.back() < facts.toolkits().back().version)) {
    return start + fitting.front().str() + " or later";
  }
  if (fitting.size() == 1) {
    return start + fitting.front().str();
  }
  return start + (facts.toolkits().front().version < fitting.front()
                      ? fitting.front().str() + " to " + fitting.back().str()
                      : fitting.back().str() + " or earlier");
}

void bound_cuda(const Facts &facts, const Gpus &gpus, cure::Install &install) {
  const std::vector<Version> toolkits = bounded_toolkits(facts, gpus);
  const Version last = toolkits.back();
  install.packages.push_back({"cuda-version", range_of(toolkits.front(), last), ""});
  install.driver = gpus[0].driver.is_known() ? gpus[0].driver : last;
}

bool is_within_bounds(const Facts &facts, const Gpus &gpus, Version toolkit) {
  const std::vector<Version> toolkits = bounded_toolkits(facts, gpus);
  return !toolkits.empty() && !(toolkit < toolkits.front()) && !(toolkits.back() < toolkit);
}

void forget(Environment &environment, const std::set<Size> &packages) {
  const auto stays = [&](const auto &one) { return packages.count(one.package) == 0; };
  environment.libraries = those_in(environment.libraries, stays);
  environment.compilers = those_in(environment.compilers, stays);
  for (const Size index : packages) {
    Package &package = environment.packages[index];
    package.torch_version.clear();
    package.is_only_label = false;
    package.is_loaded = is_torch(package.name);
  }
}

std::optional<Change> change_for(const Facts &facts, const Environment &environment,
                                 const Gpus &gpus, const Finding &finding) {
  return Prescriber(facts, environment, gpus, finding).run();
}

} // namespace gencode::doctor
