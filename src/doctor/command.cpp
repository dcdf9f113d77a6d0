#include "doctor/command.hpp"

#include "base/lists.hpp"
#include "doctor/machine.hpp"
#include "doctor/report.hpp"
#include "doctor/treatment.hpp"

namespace gencode::doctor {
namespace {

// This machine's nvcc brings a ptxas that a cure may name.
void add_own_ptxas(const Question &question, Environment &environment) {
  for (const Record *nvcc : question.compiler.records("nvcc")) {
    const std::string path = nvcc->text("assembler");
    if (!path.empty() && environment.installation.form == Installation::Form::folder) {
      environment.compilers.push_back({path, path, Version::parse(nvcc->text("toolkit"))});
    }
  }
}

} // namespace

int doctor_command(const Facts &facts, const Question &question) {
  const bool is_here = question.detection.has_value();
  Surveyed surveyed;
  if (!question.gpus.empty()) {
    surveyed =
        survey_environments(facts, {question.places, question.gpus, is_here, question.is_quick});
  }
  Report report{{question.gpus, surveyed.environments, is_here}, {}, {}, surveyed.notes};
  Words names;
  for (Environment &environment : report.given.environments) {
    add_own_ptxas(question, environment);
    names.push_back(environment.name);
  }
  const Findings of_machine = check_machine(facts, question, surveyed, report.cure);
  report.findings = examine(facts, report.given);
  const Treatment treatment =
      treat(facts, report.given, is_here && is_under_wsl(), report.findings);
  report.cure.insert(report.cure.end(), treatment.lines.begin(), treatment.lines.end());
  report.findings.insert(report.findings.end(), of_machine.begin(), of_machine.end());
  append(report.notes, question.notes);
  if (question.gpus.empty()) {
    report.notes.emplace_back("To ask about a GPU that is not here, pass it: --for rtx-5090");
  } else if (!names.empty() && all_in(report.findings, [](const Finding &one) {
               return one.package == no_package;
             })) {
    report.notes.push_back(
        some_of(names, 3) + " holds no GPU code that a program would load." +
        (question.places.empty() ? " To judge other packages, pass their folder." : ""));
  }
  print(question.wants_json ? as_json(report).str() + '\n'
                            : as_text(facts, report, question.is_verbose));
  return report.is_ok() ? 0 : 1;
}

} // namespace gencode::doctor
