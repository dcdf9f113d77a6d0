// The compilers that packages use at run time. None of them is run: each holds its version as text.
#include "doctor/finding.hpp"
#include "judge/phrases.hpp"

namespace gencode::doctor {
namespace {

std::vector<const Record *> rows_for(const Package &package) {
  static const std::vector<Record> table = read_table("compilers");
  std::vector<const Record *> rows;
  for (const Record &row : table) {
    if (matches_glob(package.name, row.text("package")) &&
        (row.text("installer").empty() || package.installer == Installer::conda) &&
        is_in_range(Version::parse(package.version), row.text("releases"))) {
      rows.push_back(&row);
    }
  }
  return rows;
}

const Compiler *ptxas_at(const Environment &environment, const std::string &place) {
  for (const Compiler &compiler : environment.compilers) {
    const std::string path = ends_with(compiler.path, ".exe") && !ends_with(place, ".exe")
                                 ? compiler.path.substr(0, compiler.path.rfind('.'))
                                 : compiler.path;
    // The names of the folders above the packages must not matter.
    const Size site = path.rfind("-packages/");
    bool is_it = matches_glob(path.substr(site == std::string::npos ? 0 : site), "*/" + place) &&
                 (site != std::string::npos || compiler.package != no_package);
    if (starts_with(place, "$")) {
      is_it = compiler.path == environment.variable(place.substr(1));
    } else if (starts_with(place, "PATH:")) {
      is_it = compiler.is_on_path && ends_with(path, '/' + place.substr(place.find(':') + 1));
    }
    if (is_it) {
      return &compiler;
    }
  }
  return nullptr;
}

// <finding> says that it cannot compile, and why is still to be added.
void judge_ptxas(const Facts &facts, const Environment &environment, const CompilerRule &rule,
                 const Gpu &gpu, Finding &finding) {
  const Compiler *ptxas = nullptr;
  for (const std::string &place : rule.search) {
    ptxas = ptxas != nullptr ? ptxas : ptxas_at(environment, place);
  }
  if (ptxas == nullptr) {
    const std::string &last = rule.search.back();
    finding.code = Code::no_compiler;
    finding.message += ": it wants the assembler " + last.substr(last.find_last_of(":/") + 1) +
                       ", which is not installed";
    return;
  }
  const Version version = ptxas->version;
  const std::string own = "its assembler (ptxas) is from CUDA " + version.str();
  finding.paths = {ptxas->shown};
  if (!version.is_known()) {
    finding.set(Status::warning, Code::unreadable, Effect::unknown,
                "the version of " + ptxas->shown + " cannot be told");
  } else if (rule.accepts(facts, version, gpu)) {
    finding.set(Status::ok, Code::ok, Effect::none, own + ", and knows this GPU").driver = {
        version.major, 0};
  } else if (rule.newest_toolkit.is_known() && rule.newest_toolkit < version) {
    finding.message += ": " + own + ", which it refuses";
  } else if (gpu.driver.is_known() && gpu.driver.major < version.major) {
    finding.code = Code::driver_too_old;
    finding.message += ": " + own + ", which is too new for the driver";
    finding.driver = {version.major, 0};
  } else {
    finding.message += ": " + own;
    finding.symptom = "is not defined for option 'gpu-name'";
  }
}

Finding check_ptxas(const Facts &facts, const Environment &environment, Size index,
                    const Gpu &gpu) {
  const Package &package = environment.packages[index];
  const bool is_triton = package.has(Trait::triton);
  Finding finding = finding_on(environment, index, gpu);
  finding.is_compiler = true;
  finding.set(Status::failure, Code::unknown_gpu, is_triton ? Effect::part : Effect::all,
              std::string(is_triton ? "torch.compile and its own kernels fail, as it " : "it ") +
                  "cannot compile for this GPU");
  const Size first = leading_number(rows_for(package).back()->text("gpus"));
  if (const std::optional<CompilerRule> rule = compiler_rule(package, gpu)) {
    judge_ptxas(facts, environment, *rule, gpu, finding);
  } else if (static_cast<Size>(gpu.number) < first) {
    finding.status = Status::warning;
    finding.message += ", nor for any below " + dotted(static_cast<int>(first));
    finding.fix = is_triton ? "Run without torch.compile: set TORCHDYNAMO_DISABLE=1." : "";
  } else {
    finding.message += ", which came after that release";
  }
  return finding;
}

// Machine code runs on any driver of its major, but PTX only on one that knows its version.
Finding check_ptx_of(const Facts &facts, const Environment &environment, const Compiler &nvrtc,
                     const Gpu &gpu) {
  Finding finding = finding_on(environment, nvrtc.needs_ptx, gpu);
  finding.paths = {nvrtc.shown};
  finding.driver = nvrtc.version;
  for (const Toolkit &toolkit : facts.toolkits()) {
    finding.driver =
        toolkit.version == nvrtc.version ? facts.driver_for_ptx(toolkit.isa) : finding.driver;
  }
  finding.message = "it compiles its kernels to portable code (PTX) of CUDA " +
                    nvrtc.version.str() + ", which needs " + driver_phrase(facts, finding.driver) +
                    " or later";
  if (gpu.driver.is_known() && gpu.driver < finding.driver) {
    finding.set(Status::failure, Code::driver_too_old, Effect::part, finding.message).symptom =
        "CUDA_ERROR_UNSUPPORTED_PTX_VERSION";
  }
  return finding;
}

Findings check_nvrtc(const Facts &facts, const Environment &environment, const Gpu &gpu) {
  const std::vector<Compiler> all = those_in(environment.compilers, &Compiler::is_nvrtc);
  const bool one_knows =
      any_in(all, [&](const Compiler &one) { return facts.knows_name(one.version, gpu.number); });
  Findings findings;
  for (const Compiler &nvrtc : all) {
    const std::string title = "the run-time compiler NVRTC " + nvrtc.version.str();
    Finding &finding = findings.emplace_back(finding_on(environment, nvrtc.package, gpu));
    finding.is_compiler = true;
    finding.paths = {nvrtc.shown};
    finding.message = title + " knows this GPU";
    if (!nvrtc.version.is_known()) {
      finding.set(Status::warning, Code::unreadable,
                  nvrtc.is_linked ? Effect::unknown : Effect::none,
                  "the version of " + nvrtc.shown + " cannot be told");
    } else if (!facts.knows_name(nvrtc.version, gpu.number)) {
      // Of several that are opened by hand, we cannot tell which is. And what needs a whole toolkit
      // may have no use for its NVRTC.
      const Package &package = environment.packages[nvrtc.package];
      const bool is_meant = !is_nvidia(package.role) || contains(package.name, "nvrtc");
      const bool is_used = nvrtc.is_linked || (!one_knows && is_meant && package.is_relied_on);
      finding.set(is_used ? Status::failure : Status::warning, Code::unknown_gpu,
                  is_used ? Effect::part : Effect::none,
                  title +
                      " does not know this GPU, so kernels that are compiled at run time may fail");
      finding.symptom = "invalid value for --gpu-architecture";
    } else if (nvrtc.needs_ptx != no_package) {
      findings.push_back(check_ptx_of(facts, environment, nvrtc, gpu));
    }
  }
  return findings;
}

} // namespace

std::string CompilerRule::variable() const {
  return starts_with(search.at(0), "$") ? search[0].substr(1) : "";
}

bool CompilerRule::accepts(const Facts &facts, Version version, const Gpu &gpu) const {
  // They ask for the suffix a, where there is one.
  return facts.knows_name(version, gpu.number) &&
         !(version < facts.architecture(gpu.number).first_toolkit_exact) &&
         !(newest_toolkit.is_known() && newest_toolkit < version) &&
         !(gpu.driver.is_known() && gpu.driver.major < version.major);
}

std::optional<CompilerRule> compiler_rule(const Package &package, const Gpu &gpu) {
  for (const Record *row : rows_for(package)) {
    const std::string range = row->text("gpus");
    if (is_in_range({gpu.number, 0}, range)) {
      const std::string toolkits = row->text("toolkits");
      return CompilerRule{split(row->text("search"), " "),
                          Version::parse(toolkits.substr(toolkits.find('-') + 1)),
                          Version::parse(row->text("bundles"))};
    }
    // A row that ends somewhere is the last word on its releases.
    if (!ends_with(range, "-")) {
      break;
    }
  }
  return std::nullopt;
}

Findings check_compilers(const Facts &facts, const Environment &environment, const Gpu &gpu) {
  Findings findings = check_nvrtc(facts, environment, gpu);
  for (Size index = 0; index < environment.packages.size(); ++index) {
    const Package &package = environment.packages[index];
    if (package.is_loaded && package.installer != Installer::none && !rows_for(package).empty()) {
      findings.push_back(check_ptxas(facts, environment, index, gpu));
    }
  }
  return findings;
}

} // namespace gencode::doctor
