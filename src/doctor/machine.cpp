// What is wrong with the machine itself: its driver, and its nvcc.
#include "doctor/cure.hpp"

namespace gencode::doctor {
namespace {

Code code_named(const std::string &name) {
  const auto *found = std::find(std::begin(code_names), std::end(code_names) - 1, name);
  return static_cast<Code>(found - code_names);
}

Finding failed_detection(const Detection &detection, Steps &steps) {
  const Code code = code_named(detection.status);
  if (detection.is_hidden) {
    steps.push_back(
        command_step("Show the GPUs again.", {}, is_on_windows, {"CUDA_VISIBLE_DEVICES="}));
  } else if (is_under_wsl() && code != Code::stub_driver) {
    steps.push_back(
        {"Install or update NVIDIA's driver on Windows, and none in WSL. Then restart WSL."});
  } else {
    steps.push_back({detection.cure});
  }
  return {code == Code::no_device || code == Code::no_probe ? "gpu" : "driver",
          "",
          "",
          Status::failure,
          detection.is_hidden ? Code::hidden_gpu : code,
          detection.message,
          Effect::all,
          steps.back().brief()};
}

Finding nvcc_for(const Facts &facts, const Record &nvcc, const Gpu &gpu, Status if_bad) {
  const Words archs = split(nvcc.text("archs"), " ");
  Finding finding{"nvcc",    nvcc.text("version"),
                  gpu.label, Status::ok,
                  Code::ok,  nvcc.value() + " builds for this GPU"};
  finding.paths = {nvcc.value()};
  if (!is_in(archs, std::to_string(gpu.number)) &&
      !is_in(archs, std::to_string(facts.architecture(gpu.number).other_name))) {
    finding.set(if_bad, Code::unknown_gpu, Effect::none, nvcc.value() + " does not know this GPU");
  } else if (gpu.driver.is_known() &&
             gpu.driver.major < Version::parse(nvcc.text("toolkit")).major) {
    finding.set(if_bad, Code::driver_too_old, Effect::none,
                "what " + nvcc.value() + " builds does not start on a driver for CUDA " +
                    gpu.driver.str());
  } else {
    return finding;
  }
  finding.fix = "Point CUDACXX and CUDA_HOME at a toolkit of " + toolkits_for(facts, {gpu}) + '.';
  return finding;
}

} // namespace

Findings check_machine(const Facts &facts, const Question &question, Steps &steps) {
  const Status if_bad = question.is_compiler_given ? Status::failure : Status::warning;
  Findings findings;
  for (const Record *nvcc : question.compiler.records("nvcc")) {
    for (const Gpu &gpu : question.gpus) {
      findings.push_back(nvcc_for(facts, *nvcc, gpu, if_bad));
    }
    if (question.gpus.empty()) {
      findings.push_back({"nvcc", nvcc->text("version"), "", Status::ok, Code::ok, nvcc->value()});
    }
  }
  for (const Record *trial : question.compiler.records("compile")) {
    const Code code = code_named(trial->text("code"));
    findings.push_back({trial->value(), "", "", code == Code::ok ? Status::ok : if_bad, code,
                        trial->text("message"), Effect::none, trial->text("fix")});
  }
  for (Finding &finding : findings) {
    if (finding.status == Status::failure) {
      finding.effect = Effect::part;
      steps.push_back(starts_with(finding.fix, "export ")
                          ? Step{"Give nvcc a host compiler that it takes.", finding.fix}
                          : Step{finding.fix});
    }
  }
  if (question.detection && question.detection->status != "ok") {
    findings.push_back(failed_detection(*question.detection, steps));
  }
  return findings;
}

bool is_under_wsl() {
  return !environment("WSL_DISTRO_NAME").empty() || path_exists("/usr/lib/wsl/lib");
}

} // namespace gencode::doctor
