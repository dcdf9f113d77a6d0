#include "doctor/examine.hpp"

#include "base/lists.hpp"
#include "doctor/compilers.hpp"

namespace gencode::doctor {
namespace {

void add_all(Findings &findings, const Findings &more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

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
    for (Finding &other : check_packages(facts, environment, hindered)) {
      const auto fails_anyway = [&](const Finding &one) {
        return one.package == other.package && one.status == Status::failure;
      };
      if (other.status == Status::failure && !any_in(findings, fails_anyway)) {
        other.code = "jit-variable";
        other.message = "cannot run on " + gpu.title() + " while " + name +
                        " is set, since the driver then ignores " +
                        (kind == ImageKind::sass ? "machine code" : "PTX");
        other.fix = name;
        other.driver = {};
        findings = those_in(findings, [&](const Finding &one) {
          return one.package != other.package || one.status != Status::ok;
        });
        findings.push_back(std::move(other));
      }
    }
  }
  return findings;
}

Findings check_environment(const Facts &facts, const Environment &environment, Gpu gpu) {
  Findings findings;
  // A driver that has dropped the GPU is no fault of the packages.
  if (const Version last = facts.architecture(gpu.number).last_driver; last.is_known()) {
    gpu.driver = std::min(gpu.driver, last);
  }
  if (gpu.driver.is_known() && gpu.driver < environment.compat_driver) {
    if (allows_compat(facts, gpu)) {
      gpu.driver = environment.compat_driver;
    } else {
      findings.push_back({"cuda-compat", environment.compat_driver.str(), gpu.label,
                          Status::warning, "driver-mismatch",
                          "it is on the library path, and gives error 804 unless " + gpu.title() +
                              " is a data centre GPU",
                          "Take its folder out of LD_LIBRARY_PATH."});
      findings.back().effect = Effect::part;
    }
  }
  add_all(findings, check_with_variables(facts, environment, gpu));
  add_all(findings, check_compilers(facts, environment, gpu));
  return findings;
}

// <others> are the findings of the packages on <gpu>.
Finding check_driver(const Facts &facts, const Gpu &gpu, bool is_here, const Findings &others) {
  const Version last = facts.architecture(gpu.number).last_driver;
  const Version first = facts.first_toolkit(gpu.number);
  Finding finding{"driver", gpu.driver.str(), gpu.label, Status::ok, "ok", ""};
  finding.driver = first;
  Words names;
  for (const Finding &other : others) {
    finding.driver = std::max(finding.driver, other.driver);
    if (other.status == Status::failure && other.code == "driver-too-old") {
      add_once(names, other.subject);
    }
  }
  if (!gpu.driver.is_known()) {
    finding.code = "not-given";
    finding.message = "none is given (--driver); this needs one for " +
                      facts.driver_name(finding.driver) + " or later";
    return finding;
  }
  finding.status = Status::failure;
  finding.code = "driver-too-old";
  if (last.is_known() && last < gpu.driver) {
    finding.code = "driver-too-new";
    finding.message = "it has dropped " + gpu.title();
    finding.driver = last;
    finding.effect = Effect::all;
  } else if (gpu.driver < first && !is_here) {
    // (A driver that reports a GPU knows it.)
    finding.message = "it is older than " + gpu.title();
    finding.effect = Effect::all;
  } else if (!names.empty()) {
    finding.message = "it is too old for " + some_of(names, 4);
  } else {
    finding.status = Status::ok;
    finding.code = "ok";
    finding.message = "it is for " + facts.driver_name(gpu.driver);
  }
  return finding;
}

} // namespace

bool allows_compat(const Facts &facts, const Gpu &gpu) {
  return facts.architecture(gpu.number).is_for_data_centres;
}

Findings examine(const Facts &facts, const Case &given) {
  Findings findings;
  for (const Gpu &gpu : given.gpus) {
    Findings own;
    for (Size index = 0; index < given.environments.size(); ++index) {
      for (Finding &finding : check_environment(facts, given.environments[index], gpu)) {
        finding.environment = index;
        own.push_back(std::move(finding));
      }
    }
    findings.push_back({"gpu", "", gpu.label, Status::ok, "ok", gpu.title()});
    findings.push_back(check_driver(facts, gpu, given.is_here, own));
    add_all(findings, own);
  }
  return findings;
}

} // namespace gencode::doctor
