// PyTorch's published builds, and what installing one does.
#include "base/lists.hpp"
#include "doctor/change.hpp"
#include "doctor/compilers.hpp"
#include "judge/policy.hpp"

namespace gencode::doctor {
namespace {

struct TorchBuild {
  Version torch;
  std::string variant; // cu128
  std::string platform;
  std::shared_ptr<const Binary> code;
  Record release; // its row of data/torch_releases.tsv
};

std::shared_ptr<const Binary> code_of(const std::string &variant, const std::string &archs) {
  const auto code = std::make_shared<Binary>();
  const auto number = static_cast<int>(leading_number(variant.substr(2)));
  code->toolkit = {number / 10, number % 10};
  Part &part = code->parts.emplace_back();
  for (const std::string &entry : split(archs, ";")) {
    const Version arch = Version::parse(entry);
    const Image image{arch.major * 10 + arch.minor, Suffix::none, ImageKind::sass, {}, false};
    part.images.insert(image);
    part.places.emplace(image, KernelState::unread);
  }
  return code;
}

const std::vector<TorchBuild> &torch_builds() {
  static const std::vector<TorchBuild> all = [] {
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
  }();
  return all;
}

Size torch_in(const Environment &environment) {
  return environment.find({"torch", "pytorch", "libtorch"});
}

// The toolkit and the CPU of its libraries.
std::pair<Version, std::string> build_of_torch(const Environment &environment) {
  std::pair<Version, std::string> build;
  for (const Library &library : environment.libraries) {
    if (library.code && is_torch(environment.packages[library.package].name) &&
        !is_nvidia(library.role)) {
      build = std::max(build, {library.code->toolkit, library.machine});
    }
  }
  return build;
}

std::string platform_for(const Environment &environment, const Gpus &gpus) {
  if (!environment.platform.empty()) {
    return environment.platform;
  }
  const std::string machine = build_of_torch(environment).second;
  const bool has_dll =
      any_in(environment.libraries, [](const Library &one) { return ends_with(one.path, ".dll"); });
  return (environment.installation.is_windows || has_dll ? "windows-" : "linux-") +
         std::string((machine.empty() ? cpu_of(gpus) : machine) == "aarch64" ? "aarch64"
                                                                             : "x86_64");
}

bool serves_gpu(const Facts &facts, const TorchBuild &build, const Gpu &gpu) {
  // NVRTC comes with a build, and must know the GPU too. Orin is served from where it joins the
  // rest.
  const Version toolkit = build.code->toolkit;
  return passes(judge(facts, *build.code, gpu), {}) && nvrtc_knows(facts, toolkit, gpu) &&
         !(toolkit < facts.architecture(gpu.number).joins);
}

// The best build of each release that serves <gpus>. That keeps to the installed major, and asks
// least of the driver.
std::map<Version, const TorchBuild *> serving_builds(const Facts &facts,
                                                     const Environment &environment,
                                                     const Gpus &gpus, Version python) {
  constexpr int usual_major = 12;
  const int installed = build_of_torch(environment).first.major;
  const int major =
      installed >= usual_major ? installed : std::max(usual_major, gpus.at(0).driver.major);
  const auto rank = [major](const TorchBuild &build) {
    return std::pair(std::abs(build.code->toolkit.major - major), build.code->toolkit);
  };
  const std::string platform = platform_for(environment, gpus);
  std::map<Version, const TorchBuild *> best;
  for (const TorchBuild &build : torch_builds()) {
    if (build.platform == platform &&
        (!python.is_known() || is_in_range(python, build.release.text("pythons"))) &&
        all_in(gpus, [&](const Gpu &gpu) { return serves_gpu(facts, build, gpu); })) {
      const TorchBuild *&known = best[build.torch];
      known = known == nullptr || rank(build) < rank(*known) ? &build : known;
    }
  }
  return best;
}

// What pip makes of an environment. Its triton comes with it on Linux.
void install_in_model(const TorchBuild &build, const Gpus &gpus, Environment &environment) {
  const Size torch = torch_in(environment);
  const bool is_conda = environment.packages[torch].installer == Installer::conda;
  const bool is_same_release =
      Version::parse(environment.packages[torch].version).str() == build.torch.str();
  const std::set<Size> family = moves_with_torch(environment);
  const Size triton = environment.find({"triton", "pytorch-triton"});
  forget(environment, family);
  environment.packages[torch].version = build.torch.str();
  for (Library &library : environment.libraries) {
    library.missing = those_in(library.missing, [](const MissingLibrary &one) {
      return role_of_library(one.name) != LibraryRole::torch;
    });
    // conda's solver moves its own packages along.
    if (library.links_torch && !is_same_release) {
      const bool is_moved =
          is_conda && environment.packages[library.package].installer == Installer::conda;
      library.missing_symbol = is_moved ? "" : "_ZN3c10";
    }
  }
  Library library;
  library.path = library.name = library.choice = "libtorch_cuda";
  library.package = torch;
  library.code = build.code;
  environment.libraries.push_back(library);
  if (family.count(triton) == 0 || is_conda) {
    return;
  }
  Package &package = environment.packages[triton];
  package.is_loaded = true;
  package.version = build.release.text("triton");
  for (const Gpu &gpu : gpus) {
    if (const std::optional<CompilerRule> rule = compiler_rule(package, gpu)) {
      const auto own =
          std::find_if(rule->search.begin(), rule->search.end(),
                       [](const std::string &place) { return starts_with(place, "triton/"); });
      const std::string path = package.site + '/' + replaced(*own, "*", "backends/nvidia/bin");
      environment.compilers.push_back({path, path, rule->bundled, triton});
    }
  }
}

Change installing(const Facts &facts, const TorchBuild &build, const Environment &environment,
                  const Gpus &gpus) {
  const Package &torch = environment.packages[torch_in(environment)];
  const Version installed = Version::parse(torch.version);
  const bool is_conda = torch.installer == Installer::conda;
  const bool is_back = build.torch < installed;
  cure::Install install{torch.installer, {}, is_conda ? "" : build.variant, !is_conda, {}};
  std::string text = installed < build.torch ? "Upgrade to PyTorch "
                     : is_back               ? "Go back to PyTorch "
                                             : "Install PyTorch ";
  text += build.torch.str();
  if (is_conda) {
    install.packages.push_back(
        {"pytorch", is_back ? "==" + build.torch.str() + ".*" : ">=" + build.torch.str(), "cuda*"});
    bound_cuda(facts, gpus, install);
    text += is_back ? "." : " or later, in a build for this GPU.";
    // conda holds on to Python unless it is named, and that would lose what pip has installed.
    const auto is_pips = [](const Package &one) {
      return one.installer == Installer::pip || one.installer == Installer::uv;
    };
    if (environment.python.is_known() &&
        environment.installation.project == Installation::Project::none &&
        any_in(environment.packages, [](const Package &one) { return one.name == "python"; }) &&
        !any_in(environment.packages, is_pips)) {
      install.packages.push_back({"python", ">=" + environment.python.str(), ""});
      text += " Python may move too.";
    }
  } else {
    install.packages.push_back({"torch", "==" + build.torch.str() + ".*", ""});
    text += " for CUDA " + build.code->toolkit.str() + " (" + build.variant + ").";
  }
  for (const char *companion : {"torchvision", "torchaudio"}) {
    const std::string version = build.release.text(companion);
    if (environment.find({companion}) != no_package) {
      install.packages.push_back({companion,
                                  is_conda || version.empty() ? "" : "==" + version + ".*",
                                  is_conda ? "cuda*" : ""});
    }
  }
  return {{{text, install}},
          installed.str() == build.torch.str() ? cost::other_build : cost::other_release,
          [&build, gpus](Environment &changed) { install_in_model(build, gpus, changed); },
          is_conda};
}

} // namespace

std::set<Size> moves_with_torch(const Environment &environment) {
  const Size torch = torch_in(environment);
  if (torch == no_package) {
    return {};
  }
  std::set<Size> family = those_in(environment.closure_of(torch), [&](Size index) {
    const Package &package = environment.packages[index];
    // (conda has PyTorch's other GPU libraries as packages, and they follow cuda-version.)
    return is_nvidia(package.role) || package.installer == Installer::conda || index == torch;
  });
  for (const char *name : {"libtorch", "torchvision", "torchaudio", "triton", "pytorch-triton"}) {
    family.insert(environment.find({name}));
  }
  family.erase(no_package);
  return family;
}

std::vector<Change> torch_changes(const Facts &facts, const Environment &environment,
                                  const Gpus &gpus, bool may_repeat) {
  const Size index = torch_in(environment);
  if (index == no_package || fitting_toolkits(facts, gpus).empty()) {
    return {};
  }
  const Package &torch = environment.packages[index];
  const Version installed = Version::parse(torch.version);
  if (torch_builds().back().torch < installed) {
    return {};
  }
  auto builds = serving_builds(facts, environment, gpus, environment.python);
  const Version toolkit = build_of_torch(environment).first;
  const bool is_conda = torch.installer == Installer::conda;
  if (const auto same = builds.find(installed); same != builds.end() && !may_repeat) {
    if (is_conda ? is_within_bounds(facts, gpus, toolkit)
                 : ends_with(torch.version, '+' + same->second->variant)) {
      builds.erase(same);
    }
  }
  // The same release comes first. Then conda is given the oldest that serves, and pip the newest.
  std::vector<const TorchBuild *> ranked;
  ranked.reserve(builds.size());
  for (const auto &[release, build] : builds) {
    ranked.push_back(build);
  }
  const auto rank = [&](const TorchBuild *build) {
    const bool is_back = build->torch < installed;
    return std::tuple(build->torch.str() != installed.str(), is_back,
                      is_conda && !is_back ? build->torch.minor : -build->torch.minor);
  };
  std::sort(ranked.begin(), ranked.end(),
            [&](auto *one, auto *other) { return rank(one) < rank(other); });
  ranked.resize(std::min<Size>(ranked.size(), 3));
  std::vector<Change> changes;
  changes.reserve(ranked.size());
  for (const TorchBuild *build : ranked) {
    changes.push_back(installing(facts, *build, environment, gpus));
  }
  return changes;
}

std::string torch_to_look_for(const Facts &facts, const Environment &environment,
                              const Gpus &gpus) {
  const std::string wanted = "that holds " + archs_and_toolkits(facts, gpus) + '.';
  const Version installed = Version::parse(environment.packages[torch_in(environment)].version);
  if (torch_builds().back().torch < installed) {
    return "PyTorch " + installed.str() + " is newer than Gencode knows. Look for a build of it " +
           wanted;
  }
  if (const auto builds = serving_builds(facts, environment, gpus, {});
      !builds.empty() && serving_builds(facts, environment, gpus, environment.python).empty()) {
    const TorchBuild &build = *builds.rbegin()->second;
    return "No PyTorch for Python " + environment.python.str() +
           " serves this. Make an environment with Python " +
           replaced(build.release.text("pythons"), "-", " to ") + ", and install PyTorch " +
           build.torch.str() + " (" + build.variant + ") there.";
  }
  const bool has_one_each =
      gpus.size() > 1 && all_in(gpus, [&](const Gpu &gpu) {
        return !serving_builds(facts, environment, {gpu}, environment.python).empty();
      });
  if (has_one_each) {
    return "No published PyTorch serves all of these GPUs. Keep an environment for each, or make a "
           "build " +
           wanted;
  }
  const bool is_jetson = facts.architecture(gpus.at(0).number).is_tegra;
  return "PyTorch's own index has no build for this. Look for one " + wanted +
         (is_jetson ? " For Jetson, NVIDIA publishes those." : "");
}

} // namespace gencode::doctor
