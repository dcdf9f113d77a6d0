// Reads files and judges them. CMake has made a job of the user's request.
//
//   judge --starts         shows that it starts on this machine
//   judge <job>            does the task that the job names
//   judge <job> <call>     for a run: reads what one call of nvcc has written
#include "check/command.hpp"
#include "doctor/command.hpp"
#include "products/commands.hpp"
#include "products/outputs.hpp"
#include "verify/verify.hpp"

namespace {

using namespace gencode;

int judge_main(const Words &words) {
  if (words.at(1) == "--starts") {
    return 0;
  }
  const Record job = Record::load(to_path(words[1]));
  const Facts facts(job.path("data"));
  const std::string task = job.text("task");
  if (task == "run" && words.size() > 2) {
    record_outputs(facts, job, Record::load(to_path(words[2])));
    return 0;
  }
  const std::map<std::string, int (*)(const Facts &, const Record &)> tasks = {
      {"check", check_command},
      {"doctor", doctor::doctor_command},
      {"verify", verify_command},
      {"last-step", judge_injected_build},
      {"run", judge_run}};
  return tasks.at(task)(facts, job);
}

} // namespace

int main(int count, char **words) { return run_main(count, words, judge_main); }
