// The part of `gencode run` that CMake cannot do.
//
//   watcher --run <folder> ... -- <command>...       runs the command, then the report, then
//   removes
//                                                    the scratch folder
//   watcher --call <program> <index> <word>...       from the preloaded library, for a call of nvcc
//   cmake <argument>...                              under this name, on the command's PATH:
//   injects
#include "intercept.hpp"
#include "process.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace {

using watcher::Settings;
using watcher::Words;
namespace fs = std::filesystem;

watcher::Ending run_command([[maybe_unused]] const Words &words,
                            [[maybe_unused]] const Settings &settings) {
#ifdef _WIN32
  return watcher::run_rest_of_command_line();
#else
  Words command(std::find(words.begin(), words.end(), "--") + 1, words.end());
  // By its bare name, cmake is found as this program.
  if (fs::path(command.at(0)).filename() == "cmake" && command[0] != "cmake") {
    watcher::inject_cmake(command, settings);
  }
  return watcher::run(command);
#endif
}

int supervise(const Words &words, const Settings &settings) {
  for (const std::string &setting : settings.all("variable")) {
    const std::size_t equals = setting.find('=');
    watcher::set_variable(setting.substr(0, equals), setting.substr(equals + 1));
  }
  watcher::Ending ending = run_command(words, settings);
  if (ending.signal == 0) {
    // The report asks nvcc too, and that is no part of the build.
    watcher::set_variable("_GENCODE_CALL", "0");
    watcher::run(settings.script("report_run", "status=" + std::to_string(ending.status)));
    if (ending.status == 0 && !fs::exists(settings.folder() / "passed")) {
      ending.status = 1;
    }
  }
  std::error_code ignored;
  fs::remove_all(settings.folder(), ignored);
  return watcher::end_as(ending);
}

int dispatch(Words words) {
#ifndef _WIN32
  const char *variable = std::getenv("_GENCODE_RUN");
  const fs::path folder = variable != nullptr ? variable : "/nonexistent";
  if (fs::path(words.at(0)).filename() == "cmake") {
    watcher::inject_cmake(words, Settings(folder));
    words[0] = watcher::find_program("cmake", watcher::find_program(words[0], ""));
    watcher::become(words[0], words);
  }
  if (words.size() > 4 && words[1] == "--call") {
    watcher::intercept_nvcc(words[2], {words.begin() + 4, words.end()}, std::stoul(words[3]),
                            Settings(folder));
  }
#endif
  if (words.size() > 2 && words[1] == "--run") {
    const Settings settings(words[2]);
    // Only a folder that was prepared for us may be removed.
    return settings.all("scripts").empty() ? 1 : supervise(words, settings);
  }
  return words.size() == 1 ? 0 : 2;
}

} // namespace

int main(int count, char **words) {
  try {
    return dispatch({words, words + count});
  } catch (const std::exception &problem) {
    static_cast<void>(std::fprintf(stderr, "gencode: %s\n", problem.what()));
    return 1;
  }
}
