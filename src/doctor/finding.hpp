// What the doctor finds, and the functions that find, cure and print it.
#pragma once

#include "doctor/command.hpp"
#include "doctor/environment/environment.hpp"
#include "judge/verdict.hpp"
#include "report/report.hpp"
#include "json/json.hpp"

namespace gencode::doctor {

// docs/reference.md says what each means.
// clang-format off
enum class Code {
  ok, not_given, driver_too_old, driver_too_new, no_image, hollow, ptx, partial, uncertain, no_cuda,
  missing_library, missing_symbol, wrong_cpu, no_gpu_code, alternative, jit_variable, unknown_gpu,
  no_compiler, unreadable, unseen, unproven, shadowed, cuda_compat, image_requirement, hidden_gpu,
  // The statuses of detection, and the faults of a trial of nvcc.
  no_driver, stub_driver, driver_mismatch, no_device, crash, timeout, no_probe, driver_error,
  refused_host_compiler, no_host_compiler, header_clash, incomplete_toolkit, cannot_compile,
  check_failed,
};

constexpr std::string_view code_names[] = {
  "ok", "not-given", "driver-too-old", "driver-too-new", "no-image", "hollow", "ptx", "partial",
  "uncertain", "no-cuda", "missing-library", "missing-symbol", "wrong-cpu", "no-gpu-code",
  "alternative", "jit-variable", "unknown-gpu", "no-compiler", "unreadable", "unseen", "unproven",
  "shadowed", "cuda-compat", "image-requirement", "hidden-gpu",
  "no-driver", "stub-driver", "driver-mismatch", "no-device", "crash", "timeout", "no-probe",
  "driver-error", "refused-host-compiler", "no-host-compiler", "header-clash", "incomplete-toolkit",
  "cannot-compile", "check-failed",
};
// clang-format on
static_assert(std::size(code_names) == static_cast<Size>(Code::check_failed) + 1);

enum class Status { ok, warning, failure };

// How much of what the user wants it keeps from running.
enum class Effect { none, part, unknown, all };

struct Finding {
  std::string subject; // a package's name, or gpu, driver, nvcc or host-compiler
  std::string version;
  std::string gpu; // its label, if the finding is about one
  Status status = Status::ok;
  Code code = Code::ok;
  std::string message;
  Effect effect = Effect::none;
  std::string fix = {};
  Words paths = {};
  std::string symptom = {};  // the error that the user will have seen
  std::string variable = {}; // that is to blame
  Version driver = {};       // the oldest that it asks for
  const Environment *environment = nullptr;
  Size package = no_package;
  bool is_noted = false;    // it stops nothing, but the user may have to see to it
  bool is_compiler = false; // it is about what the package compiles at run time

  // Null unless it is about a package.
  [[nodiscard]] const Package *owner() const {
    return package == no_package ? nullptr : &environment->packages[package];
  }
  // A failure whose effect is unknown says only that something could not be judged.
  [[nodiscard]] bool is_fault() const {
    return status == Status::failure && effect != Effect::unknown;
  }
  Finding &set(Status now, Code why, Effect how_much, const std::string &text) {
    std::tie(status, code, effect, message) = std::tie(now, why, how_much, text);
    return *this;
  }
};

using Findings = std::vector<Finding>;

// One that says nothing yet.
Finding finding_on(const Environment &environment, Size package, const Gpu &gpu);

// examine.cpp, packages.cpp and compilers.cpp judge what has been read, for one GPU. Pure.

// With <is_here>, the driver has reported <gpu>. Adds the packages to <idle> that would fail, but
// that a watched command has not loaded.
Findings examine(const Facts &facts, const Surveyed &surveyed, const Gpu &gpu, bool is_here,
                 Words &idle);
Findings check_packages(const Facts &facts, const Environment &environment, const Gpu &gpu);
Findings check_compilers(const Facts &facts, const Environment &environment, const Gpu &gpu);

// A row of data/compilers.tsv.
struct CompilerRule {
  Words search; // in order: $<variable>, a glob for the end of a path, or PATH:<name>
  Version newest_toolkit;
  Version bundled; // the ptxas that its wheel brings

  // The variable that names another ptxas, or "".
  [[nodiscard]] std::string variable() const;
  // Whether a ptxas of <version> serves it on <gpu>.
  [[nodiscard]] bool accepts(const Facts &facts, Version version, const Gpu &gpu) const;
};

// How <package> finds its ptxas for <gpu>; nothing if it cannot compile for that, or for any.
std::optional<CompilerRule> compiler_rule(const Package &package, const Gpu &gpu);

// machine.cpp: the machine's own driver and nvcc. Their cures are added to <steps>.

Findings check_machine(const Facts &facts, const Question &question, Steps &steps);
bool is_under_wsl();

// watch.cpp

// Runs <command>. With <is_aside>, what it prints goes to stderr. Without files, it could not be
// watched.
Watched watch(const Words &command, bool is_aside);

// report.cpp

enum class Answer { runs, partly, fails, nothing, unknown };

struct GpuAnswer {
  Answer answer = Answer::nothing;
  std::vector<const Finding *> causes; // the worst first
  Version oldest_driver;
};

struct Report {
  Gpus gpus;
  Findings findings;
  Steps cure;
  Words notes;
  bool names_environments = false; // as there are several
  bool allows_unknown = false;

  [[nodiscard]] bool is_ok() const;
  [[nodiscard]] GpuAnswer answer_for(const Gpu &gpu) const;
};

// What needs no action is only counted, unless it <is_verbose>.
std::string as_text(const Facts &facts, const Report &report, bool is_verbose);
Json as_json(const Report &report);

} // namespace gencode::doctor
