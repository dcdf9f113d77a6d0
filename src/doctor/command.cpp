#include "doctor/cure.hpp"

namespace gencode::doctor {
namespace {

// Only a command that has succeeded on that very GPU shows that it runs there.
Findings check_proof(const Watched &watched, const Gpu &gpu, bool is_here) {
  Findings findings;
  const auto doubt = [&](const std::string &message, const std::string &fix) -> Finding & {
    return findings.emplace_back(Finding{"command", "", gpu.label, Status::warning, Code::unproven,
                                         message, Effect::unknown, fix});
  };
  if (!watched.lost.empty()) {
    doubt("it has loaded " + some_of(watched.lost, 3) + ", which cannot be found now",
          "Have the program keep those files, and run this again.")
        .paths = watched.lost;
  }
  if (!is_here && !watched.files.empty()) {
    doubt("this machine has no such GPU and driver, and programs then stop early",
          "Run this on a machine with that GPU and driver.");
  } else if (watched.status != 0) {
    doubt("it has ended with status " + std::to_string(watched.status),
          "If no other cause is given, see what the command itself has printed.");
  } else if (watched.has_left_a_process) {
    doubt("it has left a process running, which may still load GPU code",
          "Run that program in the foreground, or have the script wait for it.");
  }
  return findings;
}

// Gives those of <question>'s GPUs that this machine has its driver, and returns their labels.
Words find_present(Question &question) {
  const Detection detection = question.detection ? *question.detection : detect();
  Words present;
  for (Gpu &gpu : question.gpus) {
    if (any_in(detection.gpus, [&](const DetectedGpu &one) { return one.number == gpu.number; }) &&
        !(gpu.driver.is_known() && gpu.driver < detection.driver)) {
      gpu.driver = gpu.driver.is_known() ? gpu.driver : detection.driver;
      present.push_back(gpu.label);
    }
  }
  return present;
}

// Judges <surveyed> for <gpus>, which have one CPU, and so can have one cure.
void add_group(const Facts &facts, const Question &question, const Gpus &gpus, Surveyed &surveyed,
               Report &report) {
  Words names;
  for (Environment &environment : surveyed.environments) {
    // This machine's nvcc brings a ptxas that a cure may name.
    for (const Record *nvcc : question.compiler.records("nvcc")) {
      const std::string path = nvcc->text("assembler");
      if (!path.empty() && environment.installation.form == Installation::Form::folder) {
        environment.compilers.push_back({path, path, Version::parse(nvcc->text("toolkit"))});
      }
    }
    append(names, environment.libraries.empty() ? Words() : Words{environment.name});
  }
  report.names_environments |= names.size() > 1;
  Findings findings;
  Words idle;
  for (const Gpu &gpu : gpus) {
    append(findings, examine(facts, surveyed, gpu, question.detection.has_value(), idle));
  }
  append(report.cure, cure(facts, gpus, question.detection && is_under_wsl(), findings));
  append(report.findings, findings);
  if (!idle.empty()) {
    report.notes.push_back("Not loaded by this command, and would fail: " + some_of(idle, 4) + '.');
  }
  for (const std::string &note : surveyed.notes) {
    add_once(report.notes, note);
  }
}

// Tells how to get an answer where there is none.
void add_next_steps(const Question &question, Report &report) {
  const bool has_command = !question.command.empty();
  for (const Gpu &gpu : question.gpus) {
    const GpuAnswer got = report.answer_for(gpu);
    for (const Finding *cause : got.causes) {
      if (got.answer == Answer::unknown && !cause->fix.empty() &&
          !any_in(report.cure, [&](const Step &step) { return step.text == cause->fix; })) {
        report.cure.push_back({cause->fix});
      }
    }
    if (got.answer == Answer::unknown && !has_command) {
      add_once(report.notes, "To judge what your program really loads, run it on that GPU as "
                             "gencode doctor -- <its command>");
    } else if (got.answer == Answer::nothing && question.places.empty()) {
      add_once(report.notes,
               has_command
                   ? "Programs that the command starts by sudo, in a container or with an empty "
                     "environment were not seen."
                   : "To judge other packages than the active Python's, pass their folder.");
    }
  }
}

} // namespace

int doctor_command(const Facts &facts, Question question) {
  const bool has_command = !question.command.empty();
  const Words present = has_command ? find_present(question) : Words();
  const Watched watched = has_command ? watch(question.command, question.wants_json) : Watched();
  const bool was_watched = !watched.files.empty();
  Report report{question.gpus, {}, {}, question.notes, false, question.allows_unknown};
  const Findings of_machine = check_machine(facts, question, report.cure);
  std::deque<Surveyed> groups;
  for (const Gpus &gpus : by_cpu(question.gpus)) {
    const SurveyOrder order{question.places, gpus, was_watched || question.detection.has_value(),
                            question.is_quick, was_watched ? &watched : nullptr};
    add_group(facts, question, gpus, groups.emplace_back(survey_environments(facts, order)),
              report);
  }
  append(report.findings, of_machine);
  if (has_command && !was_watched) {
    const bool has_code = any_in(report.findings, &Finding::owner);
    report.findings.push_back(
        {"command", "", "", Status::warning, Code::unseen,
         "Gencode cannot watch it, as on Windows or for a static or setuid program, so it has read "
         "the environment instead",
         has_code ? Effect::none : Effect::unknown, "Name the program's folder in its place."});
    report.findings.back().is_noted = has_code;
  }
  for (const Gpu &gpu : question.gpus) {
    append(report.findings, check_proof(watched, gpu, is_in(present, gpu.label)));
  }
  add_next_steps(question, report);
  for (const std::string &line : watched.driver_log) {
    report.notes.push_back("The driver has logged: " + line);
  }
  if (question.gpus.empty()) {
    report.notes.emplace_back("To ask about a GPU that is not here, pass it: --for rtx-5090");
  }
  print(question.wants_json ? as_json(report).str() + '\n'
                            : as_text(facts, report, question.is_verbose));
  return report.is_ok() ? 0 : 1;
}

} // namespace gencode::doctor
