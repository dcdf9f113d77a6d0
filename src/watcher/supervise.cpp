#include "watcher/supervise.hpp"

#include "cure/step.hpp"
#include "watcher/cmake_call.hpp"
#include "watcher/nvcc_call.hpp"
#include "watcher/verdict.hpp"

#include <algorithm>

namespace gencode {
namespace {

Ending run_command([[maybe_unused]] const Run &run, [[maybe_unused]] const Words &words) {
#ifdef _WIN32
  return run_rest_of_command_line();
#else
  Words command(std::find(words.begin(), words.end(), "--") + 1, words.end());
  // By its bare name, cmake is found as this program.
  if (to_path(command.at(0)).filename() == "cmake" && command[0] != "cmake") {
    inject_cmake(run, command);
  }
  return run_program(command);
#endif
}

} // namespace

Ending supervise(const fs::path &scratch, const Words &words) {
  const Run run(scratch);
  for (const Record *variable : run.job().records("variable")) {
    set_variable(variable->value(), variable->text("value"));
  }
  for (const std::string &setting : cure::build_switches()) {
    if (const std::string name = setting.substr(0, setting.find('='));
        environment(name.c_str()).empty()) {
      set_variable(name, setting.substr(name.size() + 1));
    }
  }
  const Ending ending = run_command(run, words);
  // Our own steps ask nvcc too, and that is no part of the build.
  set_variable("_GENCODE_CALL", "1");
  if (ending.status == 0) {
    return {judge_run(Facts(), run, words), 0};
  }
  remember_run(run);
  if (ending.signal == 0) {
    explain_failure(Facts(), run, words);
  }
  return ending;
}

int stand_in([[maybe_unused]] const Words &words) {
#ifdef _WIN32
  return 1;
#else
  // A daemon, or a build folder that has recorded where cmake is, may have outlived the run.
  const fs::path scratch = to_path(environment("_GENCODE_RUN"));
  const bool is_in_run = !scratch.empty() && path_exists(scratch / "job");
  if (words.size() <= 4 || words[1] != "--x-call") {
    Words call = words;
    call[0] = find_program("cmake", own_program());
    if (call[0].empty()) {
      throw std::runtime_error("cmake is not on PATH");
    }
    if (is_in_run) {
      inject_cmake(Run(scratch), call);
    }
    become(call[0], call);
  }
  // What this call starts is part of it, as nvcc is under ccache.
  set_variable("_GENCODE_CALL", "1");
  const Words call(words.begin() + 4, words.end());
  if (!is_in_run) {
    become(words[2], call);
  }
  return watch_nvcc(Run(scratch), words[2], call, leading_number(words[3]));
#endif
}

} // namespace gencode
