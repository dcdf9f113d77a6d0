#include "doctor/machine.hpp"

#include "doctor/change.hpp"
#include "files/tree.hpp"

#include <algorithm>

namespace gencode::doctor {
namespace {

cure::Step step_for(const Detection &detection, bool is_hidden) {
  const std::string &status = detection.status;
  if (is_hidden) {
    return {"Show the GPUs again.", cure::SetVariable{"CUDA_VISIBLE_DEVICES", ""}};
  }
  if (is_under_wsl() && status != "stub-driver") {
    return {"Install or update NVIDIA's driver on Windows, and none in WSL. Then restart WSL.", {}};
  }
  if (is_one_of(status, {"no-device", "no-probe"})) {
    return {"See whether nvidia-smi lists a GPU. Start a container with --gpus all.", {}};
  }
  if (status == "no-driver") {
    return {"Install NVIDIA's driver. Start a container with --gpus all.", {}};
  }
  if (status == "stub-driver") {
    return {"Take the toolkit's stubs folder out of LD_LIBRARY_PATH.", {}};
  }
  if (status == "driver-mismatch") {
    return {"Reboot if the driver was updated, or else take cuda-compat off the library path.", {}};
  }
  if (contains(detection.message, "error 802")) {
    return {"Start the fabric manager.",
            cure::Command{{"sudo", "systemctl", "start", "nvidia-fabricmanager"}}};
  }
  return {"Run nvidia-smi, and install the driver again if that fails too.", {}};
}

Finding failed_detection(const Facts &facts, const Detection &detection,
                         std::vector<cure::Line> &lines) {
  const bool is_hidden =
      detection.status == "no-device" && std::getenv("CUDA_VISIBLE_DEVICES") != nullptr;
  Installation here;
#ifdef _WIN32
  here.is_windows = true;
#endif
  lines.push_back(cure::line_for(facts, step_for(detection, is_hidden), here));
  Finding finding{is_one_of(detection.status, {"no-device", "no-probe"}) ? "gpu" : "driver",
                  "",
                  "",
                  Status::failure,
                  is_hidden ? "hidden-gpu" : detection.status,
                  detection.message,
                  lines.back().brief()};
  finding.effect = Effect::all;
  return finding;
}

Finding nvcc_for(const Facts &facts, const Record &nvcc, const Gpu &gpu, Status if_bad) {
  const Words archs = split(nvcc.text("archs"), " ");
  const auto has = [&](int number) {
    return std::find(archs.begin(), archs.end(), std::to_string(number)) != archs.end();
  };
  Finding finding{"nvcc",    nvcc.text("version"),
                  gpu.label, Status::ok,
                  "ok",      nvcc.value() + " builds for " + gpu.title()};
  finding.paths = {nvcc.value()};
  if (!has(gpu.number) && !has(facts.architecture(gpu.number).other_name)) {
    finding.code = "unknown-gpu";
    finding.message = nvcc.value() + " does not know " + gpu.title();
  } else if (gpu.driver.is_known() &&
             gpu.driver.major < Version::parse(nvcc.text("toolkit")).major) {
    finding.code = "driver-too-old";
    finding.message =
        "what " + nvcc.value() + " builds does not start on a driver for CUDA " + gpu.driver.str();
  } else {
    return finding;
  }
  finding.status = if_bad;
  finding.fix =
      "Point CUDACXX and CUDA_HOME at a toolkit for " + archs_and_toolkits(facts, {gpu}) + '.';
  finding.fix = replaced(finding.fix, ", made with", ":");
  return finding;
}

Findings check_nvcc(const Facts &facts, const Question &question) {
  const Status if_bad = question.is_compiler_given ? Status::failure : Status::warning;
  Findings findings;
  for (const Record *nvcc : question.compiler.records("nvcc")) {
    for (const Gpu &gpu : question.gpus) {
      findings.push_back(nvcc_for(facts, *nvcc, gpu, if_bad));
    }
    if (question.gpus.empty()) {
      findings.push_back({"nvcc", nvcc->text("version"), "", Status::ok, "ok", nvcc->value()});
    }
  }
  for (const Record *trial : question.compiler.records("compile")) {
    const std::string code = trial->text("code");
    findings.push_back({trial->value(), "", "", code == "ok" ? Status::ok : if_bad, code,
                        trial->text("message"), trial->text("fix")});
  }
  return findings;
}

Finding unread_place(const Problem &problem, Status status, const std::string &fix) {
  Finding finding{base_name(problem.path),
                  "",
                  "",
                  status,
                  "unreadable",
                  problem.path + ' ' + problem.message.substr(0, problem.message.size() - 1),
                  fix,
                  {problem.path}};
  finding.effect = Effect::part;
  return finding;
}

} // namespace

Findings check_machine(const Facts &facts, const Question &question, const Surveyed &surveyed,
                       std::vector<cure::Line> &lines) {
  Findings findings = check_nvcc(facts, question);
  for (const Problem &problem : surveyed.unread) {
    findings.push_back(unread_place(problem, Status::failure,
                                    "Name a folder, an archive or an image that can be read."));
  }
  for (const Problem &problem : surveyed.unsearched) {
    findings.push_back(
        unread_place(problem, Status::warning, "Run this as a user who may read it."));
  }
  for (Finding &finding : findings) {
    if (finding.status == Status::failure && !finding.fix.empty()) {
      finding.effect = Effect::part;
      const bool is_command = starts_with(finding.fix, "export ");
      lines.push_back({is_command ? "Give nvcc a host compiler that it takes." : finding.fix,
                       is_command ? finding.fix : ""});
    }
  }
  if (question.detection && question.detection->status != "ok") {
    findings.push_back(failed_detection(facts, *question.detection, lines));
  }
  return findings;
}

} // namespace gencode::doctor
