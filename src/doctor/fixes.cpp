#include "doctor/fixes.hpp"

#include "base/lists.hpp"

namespace gencode::doctor {
namespace {

struct TorchBuild {
  Version torch;
  std::string variant; // cu128
  Version toolkit;
  Binary code;
};

std::vector<TorchBuild> torch_builds(const std::string &platform) {
  std::vector<TorchBuild> builds;
  for (const Record &row : read_table("torch_builds")) {
    if (row.text("platform") != platform) {
      continue;
    }
    TorchBuild &build = builds.emplace_back();
    build.torch = Version::parse(row.text("torch"));
    build.variant = row.text("variant");
    const auto number = static_cast<int>(leading_number(build.variant.substr(2)));
    build.code.toolkit = build.toolkit = {number / 10, number % 10};
    Part &part = build.code.parts.emplace_back();
    for (const std::string &entry : split(row.text("archs"), ";")) {
      const Version arch = Version::parse(entry);
      const Image image{arch.major * 10 + arch.minor, Suffix::none, ImageKind::sass, {}, false};
      part.images.insert(image);
      part.places.emplace(image, KernelState::unread);
    }
  }
  return builds;
}

// The build of the same release if there is one, or else of the newest. Of those, the oldest CUDA
// asks least of a driver that is not known.
const TorchBuild *best_torch(const Case &given, const std::vector<TorchBuild> &builds,
                             Version installed, const Gpus &gpus) {
  const auto rank = [&](const TorchBuild &build) {
    return std::tuple(build.torch.str() == installed.str(), build.torch, -build.toolkit.major,
                      build.toolkit.minor);
  };
  const TorchBuild *best = nullptr;
  for (const TorchBuild &build : builds) {
    const auto runs = [&](const Gpu &gpu) {
      return passes(judge(given.facts, build.code, gpu), {});
    };
    // NVRTC and ptxas come with a build, and must know the GPU too.
    const auto is_known = [&](const Gpu &gpu) {
      return given.facts.builds(build.toolkit, gpu.number);
    };
    if (all_in(gpus, runs) && all_in(gpus, is_known) &&
        (best == nullptr || rank(*best) < rank(build))) {
      best = &build;
    }
  }
  return best;
}

std::string install_torch(const Case &given, const TorchBuild &build, Installer installer) {
  std::string command = install_command(installer == Installer::uv ? installer : Installer::pip) +
                        " --force-reinstall \"torch==" + build.torch.str() + ".*\"";
  for (const char *companion : {"torchvision", "torchaudio"}) {
    command += given.inventory.find({companion}) != nullptr ? std::string(" ") + companion : "";
  }
  return command + " --index-url https://download.pytorch.org/whl/" + build.variant;
}

std::string arch_and_toolkits(const Facts &facts, const Gpu &gpu) {
  return "sm_" + std::to_string(gpu.number) + ", made with " + toolkits_for(facts, gpu);
}

std::string rebuild(const Case &given, const Package &package, const Gpu &gpu) {
  Words items;
  for (const Gpu &each : given.gpus) {
    add_once(items, each.item);
  }
  std::string what = package.source;
  if (what.empty()) {
    what = "--no-binary " + shell_word(package.name) + ' ' +
           shell_word(package.name + "==" + package.version.substr(0, package.version.find('+')));
  } else {
    what = (package.is_editable ? "-e " : "") + shell_word(what);
  }
  const fs::path kept = to_path(package.source) / "build";
  const bool is_too_new =
      gpu.driver.is_known() && gpu.driver.major < given.facts.toolkits().back().version.major;
  return (!package.source.empty() && path_exists(kept) ? "delete " + to_text(kept) + ", then "
                                                       : std::string()) +
         "build it" + (is_too_new ? " with " + toolkits_for(given.facts, gpu) : "") +
         ": gencode run --for " + shell_word(join(items, ",")) + " --force -- " +
         install_command(package.installer) +
         " --force-reinstall --no-deps --no-cache-dir --no-build-isolation " + what;
}

} // namespace

std::vector<Version> fitting_toolkits(const Facts &facts, const Gpu &gpu) {
  std::vector<Version> all;
  for (const Toolkit &toolkit : facts.toolkits()) {
    if (facts.builds(toolkit.version, gpu.number)) {
      all.push_back(toolkit.version);
    }
  }
  const std::vector<Version> started = those_in(all, [&](Version toolkit) {
    return !gpu.driver.is_known() || toolkit.major <= gpu.driver.major;
  });
  return started.empty() ? all : started;
}

std::string toolkits_for(const Facts &facts, const Gpu &gpu) {
  const std::vector<Version> fitting = fitting_toolkits(facts, gpu);
  if (fitting.empty()) {
    return "a toolkit that has sm_" + std::to_string(gpu.number);
  }
  const bool is_first = !(facts.toolkits().front().version < fitting.front());
  if (!(fitting.back() < facts.toolkits().back().version)) {
    return "CUDA " + fitting.front().str() + " or later";
  }
  return is_first ? "CUDA " + fitting.back().str() + " or earlier"
                  : "CUDA " + fitting.front().str() + " to " + fitting.back().str();
}

std::string update_driver(const Facts &facts, const Gpu &gpu, Version driver) {
  const Architecture &arch = facts.architecture(gpu.number);
  if (arch.is_tegra) {
    return "install a JetPack with CUDA " + driver.str() + " or later";
  }
  const std::string last = std::to_string(facts.branch_of(arch.last_driver));
  return "update the driver to one for " + facts.driver_name(driver) +
         (arch.last_driver.is_known() ? ", and not past " + last + ", the last for this GPU"
                                      : " or later");
}

std::string install_command(Installer installer) {
  if (installer == Installer::conda) {
    return "conda install";
  }
  return installer == Installer::uv ? "uv pip install" : "pip install";
}

std::string platform_of(const std::string &path, bool is_arm) {
  if (contains_any(path, {".dll", ".pyd", "/Lib/site-packages/"})) {
    return "windows-x86_64";
  }
  return is_arm ? "linux-aarch64" : "linux-x86_64";
}

bool is_torch(const std::string &name) { return is_one_of(name, {"torch", "pytorch", "libtorch"}); }

bool is_nvidia_library(const std::string &name) {
  std::string_view rest = name;
  rest.remove_prefix(starts_with(rest, "lib") ? 3 : 0);
  constexpr std::string_view starts[] = {"nvidia-",  "cublas", "cudnn",  "cufft",   "cusparse",
                                         "cusolver", "curand", "cufile", "nccl",    "npp",
                                         "nvjpeg",   "cudss",  "cupti",  "nvshmem", "cuda-"};
  return any_in(starts, [rest](std::string_view start) { return starts_with(rest, start); });
}

std::string other_torch(const Case &given, const Package &package, const std::string &platform,
                        const Gpu &gpu) {
  const std::vector<TorchBuild> builds = torch_builds(platform);
  const Version installed = Version::parse(package.version);
  const std::string wanted =
      "look for a PyTorch build that holds " + arch_and_toolkits(given.facts, gpu);
  Gpu updated = gpu;
  updated.driver = given.facts.architecture(gpu.number).last_driver;
  std::string first;
  const TorchBuild *best = best_torch(given, builds, installed, given.gpus);
  best = best != nullptr ? best : best_torch(given, builds, installed, {gpu});
  if (best == nullptr && (best = best_torch(given, builds, installed, {updated})) != nullptr) {
    first = update_driver(given.facts, gpu, {best->toolkit.major, 0}) + ", then ";
  }
  if (best == nullptr) {
    return wanted + (gpu.is_arm() ? "; for Jetson, NVIDIA publishes those" : "");
  }
  const std::string command = first + install_torch(given, *best, package.installer);
  if (package.installer == Installer::conda) {
    return wanted + " (conda search pytorch); or in a fresh venv, " + command;
  }
  // For a release past the table, we know only what an earlier one holds.
  return builds.back().torch < installed ? wanted + "; or go back to one that does: " + command
                                         : command;
}

std::string other_build(const Case &given, const Package &package, const Gpu &gpu) {
  const std::string wanted = arch_and_toolkits(given.facts, gpu);
  const std::string by_hand =
      "gencode run --for " + shell_word(gpu.item) + " -- <its build command>";
  if (package.is_local_build && package.installer != Installer::conda) {
    return rebuild(given, package, gpu);
  }
  if (is_nvidia_library(package.name)) {
    return "install what needs it in a build for " + toolkits_for(given.facts, gpu) +
           ", which brings a release of it that fits";
  }
  if (package.installer == Installer::none) {
    return "get a build of it that holds " + wanted + "; or make one: " + by_hand;
  }
  const std::string search = package.installer == Installer::conda
                                 ? " (conda search " + shell_word(package.name) + ')'
                                 : "";
  return "install a build that holds " + wanted + search + "; or make one: " + by_hand;
}

} // namespace gencode::doctor
