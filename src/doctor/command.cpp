#include "doctor/command.hpp"

#include "base/lists.hpp"
#include "doctor/checks.hpp"

namespace gencode::doctor {
namespace {

struct Check {
  const char *subject;
  Findings (*run)(const Case &);
};

constexpr Check checks[] = {{"gpu", check_gpus},
                            {"packages", check_packages},
                            {"triton", check_triton},
                            {"nvrtc", check_nvrtc},
                            {"nvcc", check_nvcc}};

Findings run_checks(const Case &given) {
  Findings findings;
  for (const Check &check : checks) {
    try {
      const Findings more = check.run(given);
      findings.insert(findings.end(), more.begin(), more.end());
    } catch (const std::exception &problem) {
      findings.push_back({check.subject, "", "", Status::warning, "check-failed",
                          std::string("this check could not be run: ") + problem.what(), ""});
    }
  }
  const auto is_driver_at = [](Status status) {
    return [status](const Finding &one) { return one.subject == "driver" && one.status == status; };
  };
  return any_in(findings, is_driver_at(Status::failure))
             ? those_in(findings, std::not_fn(is_driver_at(Status::ok)))
             : findings;
}

} // namespace

int doctor_command(const Facts &facts, const Question &question) {
  const Words &folders = question.places;
  Case given{facts, question, question.gpus, question.driver, {}};
  if (!given.gpus.empty()) {
    given.inventory = take_inventory(folders);
  }
  const Findings findings = run_checks(given);
  Words notes = given.inventory.notes;
  append(notes, question.notes);
  if (folders.empty()) {
    notes.emplace_back("No venv or conda environment is active. To judge packages, pass their "
                       "folder: gencode doctor <folder>");
  } else if (given.gpus.empty()) {
    notes.push_back("Without a GPU, " + join(folders, " and ") + " was not judged.");
  } else if (!any_in(findings, is_package)) {
    notes.push_back(join(folders, " and ") + " holds no GPU code that a program could load.");
  }
  print(question.wants_json ? as_json(findings, notes).str() + '\n'
                            : as_text(findings, notes, question.is_verbose));
  return has_failure(findings) ? 1 : 0;
}

} // namespace gencode::doctor
