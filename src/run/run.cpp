#include "run/run.hpp"

#include <fstream>

namespace gencode {
namespace {

#ifndef _WIN32
constexpr std::string_view hook = "CMAKE_PROJECT_INCLUDE_BEFORE";

bool is_other_mode(const std::string &word) {
  return starts_with(word, "--help") ||
         is_one_of(word.substr(0, word.find('=')),
                   {"--build", "--install", "--open", "--workflow", "-E", "-P", "-N", "--version",
                    "-version", "-h", "--find-package", "--system-information", "--list-presets"});
}

// What the preset in <words> gives the hook, or "". Only CMake can tell, and shows it under -N.
std::string hook_of_preset(Words words) {
  append(words, {"-N", "--log-level=VERBOSE"});
  for (const std::string &line : split(capture_program(words, {true, 0, {}}).output, "\n")) {
    const std::string_view setting = trim(line);
    const Size name_end = setting.find_first_of(":=");
    if (const Size quote = setting.find('"');
        setting.substr(0, name_end) == hook && quote + 1 < setting.size()) {
      return std::string(setting.substr(quote + 1, setting.size() - quote - 2));
    }
  }
  return "";
}

// Adds the options of injection to <words>, if they have the real CMake in words[0] configure a
// project.
void inject_cmake(const Run &run, Words &words) {
  if (words.size() < 2 || any_in(words, is_other_mode)) {
    return;
  }
  std::string folder = path_exists("CMakeCache.txt") ? "." : words.back();
  for (Size at = 1; at < words.size(); ++at) {
    folder = words[at - 1] == "-B"          ? words[at]
             : starts_with(words[at], "-B") ? words[at].substr(2)
                                            : folder;
  }
  run.log("configure",
          path_exists(to_path(folder) / "CMakeCache.txt") ? to_text(real_path(folder)) : "");
  Words options = run.job().all("cmake-option");
  options.push_back("-DGENCODE_FOR:STRING=" + run.job().text("request"));
  if (any_in(words, [](const std::string &word) { return starts_with(word, "--preset"); })) {
    // A preset would overrule the script below, unless the command line has set the same.
    if (const std::string own = hook_of_preset(words); !own.empty()) {
      options.push_back("-D" + std::string(hook) + '=' + own);
    }
  }
  // The user's options overrule ours, and the script sees them all.
  words.insert(words.begin() + 1, options.begin(), options.end());
  append(words, {"-C", run.cache_script()});
}
#endif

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

Words events_in(const fs::path &scratch, const std::string &key) {
  std::ifstream log(scratch / "events", std::ios::binary);
  std::set<std::string> seen;
  Words values;
  for (std::string line; std::getline(log, line);) {
    line.resize(line.size() - (ends_with(line, "\r") ? 1 : 0));
    if (starts_with(line, key + ' ') && seen.insert(line).second) {
      values.push_back(line.substr(key.size() + 1));
    }
  }
  return values;
}

Words Run::script(const std::string &name, const fs::path &file) const {
  return {job_.text("cmake"), "-Dfolder=" + to_text(scratch_), "-Dfile=" + to_text(file), "-P",
          job_.text("root") + "/modules/scripts/" + name + ".cmake"};
}

void Run::log(const std::string &key, const std::string &value) const {
  // One write, so that the lines of parallel calls stay whole.
  std::ofstream events(scratch_ / "events", std::ios::app | std::ios::binary);
  events << key + ' ' + printable(value) + '\n';
  events.close();
  if (!events) {
    throw std::runtime_error("this call cannot be logged in " + to_text(scratch_));
  }
}

Ending supervise(const fs::path &scratch, const Words &words) {
  const Run run(scratch);
  set_variables(run);
  std::error_code without_proc;
  run.log("process", to_text(fs::canonical("/proc/self", without_proc)));
  const Ending ending = run_command(run, words);
  // Our own steps ask nvcc too, and that is no part of the build.
  set_variable("_GENCODE_CALL", "1");
  if (ending.status == 0) {
    return {judge_run(Facts(), run, words), 0};
  }
  // What it has made so far is kept for the next run.
  if (const RunLog log(run); log.sources > 0) {
    const auto made =
        those_in(log.known.claims, [](auto &one) { return one.second <= Claim::recorded; });
    attempt(
        [&] { log.save(each_of(made, [](auto &one) { return one.first; }), log.known.makers); });
  }
  if (ending.signal == 0) {
    explain_failure(run, words);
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
