// What an environment comes to on a GPU: its variables, its driver, and the evidence that it runs.
#include "doctor/finding.hpp"

namespace gencode::doctor {
namespace {

// A variable that makes the driver pass over a kind of image is to blame for what runs without it.
Findings check_with_variables(const Facts &facts, const Environment &environment, const Gpu &gpu) {
  Findings findings = check_packages(facts, environment, gpu);
  for (const auto &[name, kind] : {std::pair{"CUDA_FORCE_PTX_JIT", ImageKind::sass},
                                   std::pair{"CUDA_DISABLE_PTX_JIT", ImageKind::ptx}}) {
    if (environment.variable(name) != "1") {
      continue;
    }
    Gpu hindered = gpu;
    hindered.ignored_kind = kind;
    const std::vector<Size> list =
        each_of(those_in(findings, &Finding::is_fault), &Finding::package);
    std::set<Size> failing(list.begin(), list.end());
    for (Finding &other :
         those_in(check_packages(facts, environment, hindered), &Finding::is_fault)) {
      if (failing.insert(other.package).second) {
        other.set(Status::failure, Code::jit_variable, other.effect,
                  std::string("it cannot run while ") + name +
                      " is set, since the driver then ignores " +
                      (kind == ImageKind::sass ? "machine code" : "PTX"));
        other.variable = name;
        other.driver = {};
        findings.push_back(std::move(other));
      }
    }
    findings = those_in(findings, [&](const Finding &one) {
      return one.status != Status::ok || failing.count(one.package) == 0;
    });
  }
  append(findings, check_compilers(facts, environment, gpu));
  return findings;
}

// NVIDIA's libraries do not vouch for what calls them. A command that succeeds does.
void demand_evidence(const Environment &environment, const Gpu &gpu, Findings &findings) {
  const bool has_evidence = any_in(findings, [](const Finding &one) {
    const bool runs =
        one.status == Status::ok || one.code == Code::ptx || one.effect != Effect::none;
    return !one.owner()->is_idle && (one.is_fault() || (runs && !is_nvidia(one.owner()->role)));
  });
  const bool has_linked_nvrtc = any_in(environment.compilers, &Compiler::is_linked);
  for (Size index = 0; index < environment.packages.size(); ++index) {
    const Package &package = environment.packages[index];
    const bool compiles = package.has(Trait::compiles) && (package.asker == index || !has_evidence);
    if (!package.is_loaded || is_nvidia(package.role) ||
        !(compiles || (package.uses_cuda && !has_evidence))) {
      continue;
    }
    const bool is_vouched = environment.was_watched || (has_linked_nvrtc && !compiles);
    findings.push_back(finding_on(environment, index, gpu));
    findings.back().set(
        is_vouched ? Status::ok : Status::warning, is_vouched ? Code::ok : Code::unseen,
        is_vouched ? Effect::none : Effect::unknown,
        compiles ? "it compiles its kernels at run time, in a way that was not judged"
                 : "it uses CUDA and holds no GPU code, so its kernels were not seen");
  }
}

// Which GPUs and drivers an image's cuda-compat serves cannot be told from here.
Findings check_environment(const Facts &facts, const Environment &environment, Gpu gpu) {
  // A driver that has dropped the GPU is no fault of the packages.
  if (const Version last = facts.architecture(gpu.number).last_driver; last.is_known()) {
    gpu.driver = std::min(gpu.driver, last);
  }
  const Version driver = gpu.driver;
  Findings findings = check_with_variables(facts, environment, gpu);
  const bool needs_compat = any_in(findings, [&](const Finding &one) {
    return one.is_fault() && one.code == Code::driver_too_old &&
           !(environment.compat_driver < one.driver);
  });
  if (needs_compat) {
    gpu.driver = environment.compat_driver;
    findings = check_with_variables(facts, environment, gpu);
  }
  demand_evidence(environment, gpu, findings);
  if (needs_compat) {
    findings.push_back(
        {"cuda-compat", gpu.driver.str(), gpu.label, Status::warning, Code::cuda_compat,
         "the driver is too old without it, and it serves only some data centre GPUs and drivers",
         Effect::unknown,
         "A driver for " + facts.driver_name(gpu.driver) + " would not need cuda-compat."});
  }
  const std::string required = environment.variable("NVIDIA_REQUIRE_CUDA");
  if (constexpr std::string_view mark = "cuda>=";
      starts_with(required, mark) && environment.variable("NVIDIA_DISABLE_REQUIRE").empty() &&
      driver.is_known() && driver < Version::parse(required.substr(mark.size()))) {
    findings.push_back({"image", "", gpu.label, Status::warning, Code::image_requirement,
                        "its NVIDIA_REQUIRE_CUDA asks for " + split(required, " ,").front() +
                            ", so Docker may refuse to start it on this driver"});
    findings.back().is_noted = true;
  }
  return findings;
}

// <others> are the findings of the packages on <gpu>.
Finding check_driver(const Facts &facts, const Gpu &gpu, bool is_here, const Findings &others) {
  const Version last = facts.architecture(gpu.number).last_driver;
  const Version first = facts.first_toolkit(gpu.number);
  Finding finding{"driver",   gpu.driver.str(), gpu.label,
                  Status::ok, Code::ok,         "it is for " + facts.driver_name(gpu.driver)};
  finding.driver = first;
  std::set<std::string> names;
  for (const Finding &other : others) {
    finding.driver = std::max(finding.driver, other.driver);
    if (other.is_fault() && other.code == Code::driver_too_old) {
      names.insert(other.subject);
    }
  }
  if (!gpu.driver.is_known()) {
    finding.set(Status::ok, Code::not_given, Effect::none,
                "none is given (--driver); this needs one for " +
                    facts.driver_name(finding.driver) + " or later");
  } else if (last.is_known() && last < gpu.driver) {
    finding.set(Status::failure, Code::driver_too_new, Effect::all, "it has dropped this GPU")
        .driver = last;
  } else if (gpu.driver < first && !is_here) {
    finding.set(Status::failure, Code::driver_too_old, Effect::all, "it is older than this GPU");
  } else if (!names.empty()) {
    finding.set(Status::failure, Code::driver_too_old, Effect::none,
                "it is too old for " + some_of({names.begin(), names.end()}, 4));
  }
  return finding;
}

Finding unread_place(const Problem &problem, const Gpu &gpu, Status status, Effect effect) {
  return {base_name(problem.path),
          "",
          gpu.label,
          status,
          Code::unreadable,
          problem.path + ' ' + problem.message.substr(0, problem.message.size() - 1),
          effect,
          "Name a folder, an archive or an image that holds the packages, and that you may read.",
          {problem.path}};
}

} // namespace

Finding finding_on(const Environment &environment, Size package, const Gpu &gpu) {
  const Package &own = environment.packages[package];
  Finding finding{own.name, own.version, gpu.label, Status::ok, Code::ok, ""};
  finding.environment = &environment;
  finding.package = package;
  return finding;
}

Findings examine(const Facts &facts, const Surveyed &surveyed, const Gpu &gpu, bool is_here,
                 Words &idle) {
  Findings own;
  for (const Environment &environment : surveyed.environments) {
    for (const Finding &finding : check_environment(facts, environment, gpu)) {
      if (finding.owner() == nullptr || !finding.owner()->is_idle) {
        own.push_back(finding);
      } else if (finding.is_fault()) {
        add_once(idle, finding.subject);
      }
    }
  }
  // "Nothing" needs us to have looked everywhere.
  const bool has_code = any_in(own, [](const Finding &one) {
    return one.owner() != nullptr && one.code != Code::unreadable;
  });
  for (const Problem &problem : surveyed.unsearched) {
    own.push_back(
        unread_place(problem, gpu, Status::warning, has_code ? Effect::none : Effect::unknown));
  }
  for (const Problem &problem : surveyed.unread) {
    own.push_back(unread_place(problem, gpu, Status::failure, Effect::unknown));
  }
  Findings findings = {{"gpu", "", gpu.label, Status::ok, Code::ok, gpu.title()},
                       check_driver(facts, gpu, is_here, own)};
  append(findings, own);
  return findings;
}

} // namespace gencode::doctor
