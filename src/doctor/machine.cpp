// The checks of the GPU, the driver, nvcc and its host compiler.
#include "doctor/checks.hpp"
#include "doctor/fixes.hpp"

#include <algorithm>

namespace gencode::doctor {
namespace {

Finding failed_detection(const Detection &detection) {
  const std::string &status = detection.status;
  Finding finding{"driver", "", "", Status::failure, status, detection.message, ""};
  if (status == "no-device" && std::getenv("CUDA_VISIBLE_DEVICES") != nullptr) {
    finding.subject = "gpu";
    finding.code = "hidden-gpu";
    finding.fix = "unset CUDA_VISIBLE_DEVICES, or set it to the number of a GPU";
  } else if (status == "no-device" || status == "no-probe") {
    finding.subject = "gpu";
    finding.fix = "see whether nvidia-smi lists a GPU; start a container with --gpus all";
  } else if (status == "no-driver") {
    finding.fix = "install NVIDIA's driver; start a container with --gpus all";
  } else if (status == "stub-driver") {
    finding.fix = "take the toolkit's stubs folder out of LD_LIBRARY_PATH";
  } else if (status == "driver-mismatch") {
    finding.fix = "reboot if the driver was updated, or else remove the cuda-compat package";
  } else {
    finding.fix = "run nvidia-smi, and install the driver again if that fails too";
  }
  finding.fix += ". To ask about a GPU that is not here, pass it: --for rtx-5090";
  return finding;
}

Finding nvcc_for(const Case &given, const Record &nvcc, const Gpu &gpu, Status if_bad) {
  const Words archs = split(nvcc.text("archs"), " ");
  const auto has = [&](int number) {
    return std::find(archs.begin(), archs.end(), std::to_string(number)) != archs.end();
  };
  const Version toolkit = Version::parse(nvcc.text("toolkit"));
  Finding finding{"nvcc",    nvcc.text("version"),
                  gpu.label, Status::ok,
                  "ok",      nvcc.value() + " builds for " + gpu.title(),
                  ""};
  if (!has(gpu.number) && !has(given.facts.architecture(gpu.number).other_name)) {
    finding.code = "unknown-gpu";
    finding.message = nvcc.value() + " does not know " + gpu.title();
  } else if (gpu.driver.is_known() && gpu.driver.major < toolkit.major) {
    finding.code = "driver-too-old";
    finding.message =
        "what " + nvcc.value() + " builds does not start on a driver for CUDA " + gpu.driver.str();
  } else {
    return finding;
  }
  finding.status = if_bad;
  finding.fix =
      "install " + toolkits_for(given.facts, gpu) + ", and point CUDACXX and CUDA_HOME at it";
  return finding;
}

} // namespace

Findings check_gpus(const Case &given) {
  Findings findings;
  if (given.question.detection && given.question.detection->status != "ok") {
    findings.push_back(failed_detection(*given.question.detection));
  }
  for (const Gpu &gpu : given.gpus) {
    findings.push_back({"gpu", "", gpu.label, Status::ok, "ok", gpu.title(), ""});
    const Architecture &arch = given.facts.architecture(gpu.number);
    const Version first = given.facts.first_toolkit(gpu.number);
    if (given.driver.is_known() && arch.last_driver.is_known() && arch.last_driver < given.driver) {
      findings.push_back({"driver", given.driver.str(), gpu.label, Status::failure,
                          "driver-too-new", "it has dropped " + gpu.title(),
                          "install the driver for " + given.facts.driver_name(arch.last_driver)});
    } else if (given.driver.is_known() && given.driver < first && !given.question.detection) {
      // (A driver that reports a GPU knows it.)
      findings.push_back({"driver", given.driver.str(), gpu.label, Status::failure,
                          "driver-too-old", "it is older than " + gpu.title(),
                          update_driver(given.facts, gpu, first)});
    }
  }
  return findings;
}

Findings check_nvcc(const Case &given) {
  const Status if_bad = given.question.is_compiler_given ? Status::failure : Status::warning;
  Findings findings;
  for (const Record *nvcc : given.question.compiler.records("nvcc")) {
    for (const Gpu &gpu : given.gpus) {
      findings.push_back(nvcc_for(given, *nvcc, gpu, if_bad));
    }
    if (given.gpus.empty()) {
      findings.push_back({"nvcc", nvcc->text("version"), "", Status::ok, "ok", nvcc->value(), ""});
    }
  }
  for (const Record *trial : given.question.compiler.records("compile")) {
    const std::string code = trial->text("code");
    findings.push_back({trial->value(), "", "", code == "ok" ? Status::ok : if_bad, code,
                        trial->text("message"), trial->text("fix")});
  }
  return findings;
}

} // namespace gencode::doctor
