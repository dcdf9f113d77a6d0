#ifndef _WIN32
#include "watcher/cmake_call.hpp"

#include "base/lists.hpp"
#include "process/process.hpp"

namespace gencode {
namespace {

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

} // namespace

void inject_cmake(const Run &run, Words &words) {
  if (words.size() < 2 || any_in(words, is_other_mode)) {
    return;
  }
  run.log("configure", "");
  Words options = run.job().all("cmake-option");
  if (any_in(words, [](const std::string &word) { return starts_with(word, "--preset"); })) {
    // A preset would overrule the script below, unless the command line has set the same.
    if (const std::string own = hook_of_preset(words); !own.empty()) {
      options.push_back("-D" + std::string(hook) + '=' + own);
    }
  }
  // The user's options overrule ours, and the script sees them all.
  words.insert(words.begin() + 1, options.begin(), options.end());
  append(words, {"-C", run.job().text("cache-script")});
}

} // namespace gencode
#endif
