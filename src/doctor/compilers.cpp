// The checks of the compilers that packages use at run time. None of them is run: each holds its
// version as text.
#include "base/lists.hpp"
#include "doctor/fixes.hpp"

namespace gencode::doctor {
namespace {

constexpr int first_triton_arch = 70;
constexpr int first_blackwell_arch = 100;
constexpr Version first_with_blackwell_ptxas{3, 6};

// From "release 12.9, V12.9.86"; unknown if <program> has no such line.
Version version_in(const fs::path &program) {
  constexpr Needle mark{", V1", 2};
  constexpr Size before = 16;
  const View file = View::open(program);
  for (Size at = before; (at = file.find({mark}, at)) < file.size(); ++at) {
    if (contains(file.sub(at - before, before).string(), "release ")) {
      return Version::parse(file.from(at + 3).first(before).string());
    }
  }
  return {};
}

std::string program_name(const InstalledFile &file) {
  const std::string name = to_text(file.path.filename());
  return ends_with(name, ".exe") ? to_text(file.path.stem()) : name;
}

// A program passes the number that the GPU reports, so Thor's other name does not count.
bool knows(const Facts &facts, Version toolkit, const Gpu &gpu) {
  const Architecture &arch = facts.architecture(gpu.number);
  const Version first = std::max(arch.first_toolkit, arch.first_toolkit_exact);
  return first.is_known() && !(toolkit < first) &&
         !(arch.last_toolkit.is_known() && arch.last_toolkit < toolkit);
}

bool fits(const Facts &facts, Version toolkit, const Gpu &gpu) {
  return knows(facts, toolkit, gpu) && !(gpu.driver.is_known() && gpu.driver.major < toolkit.major);
}

// The toolkits that know <gpu>, of the <major> if that has any.
std::vector<Version> toolkits_near(const Facts &facts, const Gpu &gpu, int major) {
  const std::vector<Version> all = those_in(
      fitting_toolkits(facts, gpu), [&](Version toolkit) { return knows(facts, toolkit, gpu); });
  const std::vector<Version> near =
      those_in(all, [major](Version toolkit) { return toolkit.major == major; });
  return near.empty() ? all : near;
}

// The command that installs NVIDIA's <tool>, nvcc or nvrtc, from the major of <toolkit>.
std::string install_tool(Installer installer, const std::string &tool, Version toolkit) {
  constexpr int last_major_in_name = 12;
  const std::string range = ">=" + toolkit.str() + ",<" + std::to_string(toolkit.major + 1);
  if (installer == Installer::conda) {
    return "conda install " + in_quotes("cuda-" + tool + (tool == "nvcc" ? "-tools" : "") + range);
  }
  const std::string tag =
      toolkit.major <= last_major_in_name ? "-cu" + std::to_string(toolkit.major) : "";
  return install_command(installer) + ' ' + in_quotes("nvidia-cuda-" + tool + tag + range);
}

class TritonCheck {
public:
  TritonCheck(const Case &given, const Package &triton) : given_(given), triton_(triton) {}

  [[nodiscard]] Finding run(const Gpu &gpu) const {
    Finding finding{
        triton_.name, triton_.version, gpu.label, Status::warning, "unknown-gpu", "", ""};
    if (gpu.number < first_triton_arch) {
      finding.message = "it needs capability 7.0, so torch.compile does not work on " + gpu.title();
      finding.fix = "run without torch.compile: export TORCHDYNAMO_DISABLE=1";
      return finding;
    }
    const bool has_own = gpu.number >= first_blackwell_arch &&
                         !(Version::parse(triton_.version) < first_with_blackwell_ptxas);
    const std::string name = has_own ? "ptxas-blackwell" : "ptxas";
    const char *variable = has_own ? "TRITON_PTXAS_BLACKWELL_PATH" : "TRITON_PTXAS_PATH";
    const fs::path ptxas = find_ptxas(name, variable);
    const Version version = ptxas.empty() ? Version() : version_in(ptxas);
    if (ptxas.empty()) {
      finding.status = Status::failure;
      finding.code = "no-compiler";
      finding.message =
          "cannot compile for " + gpu.title() + ": it wants " + name + ", which is not installed";
    } else if (!version.is_known()) {
      finding.code = "unreadable";
      finding.message = "the version of " + to_text(ptxas) + " cannot be told";
    } else if (!fits(given_.facts, version, gpu)) {
      finding.status = Status::failure;
      finding.message =
          "cannot compile for " + gpu.title() + ": its " + name + " is from CUDA " + version.str() +
          (knows(given_.facts, version, gpu) ? ", which is too new for the driver" : "");
    } else {
      finding.status = Status::ok;
      finding.code = "ok";
      finding.message = "its " + name + ", from CUDA " + version.str() + ", knows " + gpu.title();
      return finding;
    }
    finding.fix = fix(gpu, variable);
    return finding;
  }

private:
  // As triton looks: its variable, its own copy, and in conda-forge's builds PATH.
  [[nodiscard]] fs::path find_ptxas(const std::string &name, const char *variable) const {
    if (fs::path named = to_path(environment(variable)); !named.empty() && path_exists(named)) {
      return named;
    }
    fs::path in_environment;
    for (const InstalledFile &file : given_.inventory.files) {
      if (program_name(file) == name && contains(to_text(file.path), "/triton/")) {
        return file.path;
      }
      const fs::path root = file.path.parent_path().parent_path();
      if (program_name(file) == name &&
          (path_exists(root / "conda-meta") || path_exists(root.parent_path() / "conda-meta"))) {
        in_environment = file.path;
      }
    }
    for (const std::string &folder : split(environment("PATH"), ":")) {
      if (in_environment.empty() && triton_.installer == Installer::conda &&
          path_exists(to_path(folder) / name)) {
        in_environment = to_path(folder) / name;
      }
    }
    return in_environment;
  }

  [[nodiscard]] std::string fix(const Gpu &gpu, const std::string &variable) const {
    std::vector<fs::path> others;
    for (const InstalledFile &file : given_.inventory.files) {
      if (starts_with(program_name(file), "ptxas")) {
        others.push_back(file.path);
      }
    }
    for (const Record *nvcc : given_.question.compiler.records("nvcc")) {
      others.push_back(nvcc->path("assembler"));
    }
    const bool is_windows = contains(to_text(triton_.record), "/Lib/site-packages/");
    for (const fs::path &other : others) {
      if (path_exists(other) && (other.extension() == ".exe") == is_windows &&
          fits(given_.facts, version_in(other), gpu)) {
        return is_windows ? "set " + in_quotes(variable + '=' + to_text(other))
                          : "export " + variable + '=' + shell_word(to_text(other));
      }
    }
    const std::vector<Version> toolkits = toolkits_near(given_.facts, gpu, gpu.driver.major);
    return (toolkits.empty() ? "install " + toolkits_for(given_.facts, gpu)
                             : install_tool(triton_.installer, "nvcc", toolkits.front())) +
           ", and set " + variable + " to the ptxas that it brings";
  }

  const Case &given_;
  const Package &triton_;
};

// From libnvrtc-builtins.so.12.9 or nvrtc-builtins64_129.dll beside it, or else from its text.
Version nvrtc_version(const Inventory &inventory, const InstalledFile &nvrtc) {
  const std::string own = to_text(nvrtc.real.filename());
  const std::string major = own.substr(std::string_view("libnvrtc.so.").size(), 2);
  for (const InstalledFile &file : inventory.files) {
    const std::string name = to_text(file.real.filename());
    if (file.real.parent_path() != nvrtc.real.parent_path()) {
      continue;
    }
    if (const std::string start = "libnvrtc-builtins.so."; starts_with(name, start + major)) {
      return Version::parse(name.substr(start.size()));
    }
    if (const std::string start = "nvrtc-builtins64_"; starts_with(name, start)) {
      const auto number = static_cast<int>(leading_number(name.substr(start.size())));
      return {number / 10, number % 10};
    }
  }
  return version_in(nvrtc.real);
}

Finding nvrtc_for(const Case &given, const InstalledFile &file, Version version, const Gpu &gpu) {
  Package package;
  package.name = to_text(file.path.filename());
  package = file.package != nullptr ? *file.package : package;
  const std::string title = "NVRTC " + version.str();
  Finding finding{package.name,
                  package.version,
                  gpu.label,
                  Status::ok,
                  "ok",
                  title + " knows " + gpu.title(),
                  ""};
  if (!version.is_known()) {
    finding.status = Status::warning;
    finding.code = "unreadable";
    finding.message = "the version of " + to_text(file.path) + " cannot be told";
  } else if (!knows(given.facts, version, gpu)) {
    finding.status = Status::failure;
    finding.code = "unknown-gpu";
    finding.message = title + " does not know " + gpu.title() +
                      ", so kernels that are compiled at " + "run time may fail";
    // Programs load it by its major, so another major needs other builds of them.
    const std::vector<Version> near = toolkits_near(given.facts, gpu, version.major);
    const Package *torch = given.inventory.find({"torch", "pytorch"});
    if (!near.empty() && near.front().major == version.major &&
        contains(package.name, "cuda-nvrtc")) {
      finding.fix = install_tool(package.installer, "nvrtc", near.front());
    } else if (torch != nullptr) {
      finding.fix = other_torch(given, *torch, platform_of(to_text(file.real), gpu.is_arm()), gpu);
    } else {
      finding.fix = "install what uses it in a build for " + toolkits_for(given.facts, gpu);
    }
  }
  return finding;
}

} // namespace

Findings check_triton(const Case &given) {
  Findings findings;
  const Package *triton = given.inventory.find({"triton", "pytorch-triton", "triton-windows"});
  if (triton != nullptr) {
    for (const Gpu &gpu : given.gpus) {
      findings.push_back(TritonCheck(given, *triton).run(gpu));
    }
  }
  return findings;
}

Findings check_nvrtc(const Case &given) {
  Findings findings;
  for (const Gpu &gpu : given.gpus) {
    Findings own;
    for (const InstalledFile &file : given.inventory.files) {
      const std::string name = to_text(file.real.filename());
      if (starts_with(name, "libnvrtc.so.") ||
          (starts_with(name, "nvrtc64_") && !contains(name, "alt"))) {
        own.push_back(nvrtc_for(given, file, nvrtc_version(given.inventory, file), gpu));
      }
    }
    // Of several, we cannot tell which is loaded.
    const bool one_knows = any_in(own, [](const Finding &one) { return one.status == Status::ok; });
    for (Finding &finding : own) {
      finding.status = one_knows ? std::min(finding.status, Status::warning) : finding.status;
      findings.push_back(finding);
    }
  }
  return findings;
}

} // namespace gencode::doctor
