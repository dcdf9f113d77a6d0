#ifndef _WIN32
#include "intercept.hpp"

#include "call.hpp"
#include "process.hpp"

#include <algorithm>
#include <chrono>
#include <fstream>

#include <fcntl.h>
#include <unistd.h>

namespace watcher {
namespace {

namespace fs = std::filesystem;

std::string joined(const Words &words, char separator) {
  std::string text;
  for (std::string word : words) {
    std::replace(word.begin(), word.end(), '\n', ' ');
    std::replace(word.begin(), word.end(), '\t', ' ');
    text += word + separator;
  }
  return text;
}

Words variable_words(const char *name) {
  const char *value = std::getenv(name);
  return split_words(value != nullptr ? value : "");
}

// Calls that differ in nothing that bears on archs have one shape: a file with the lines nvcc, the
// modes, and then the words about archs. Returns its name.
std::string save_shape(const std::string &nvcc, Call &call, const fs::path &folder) {
  if (!call.sources.empty()) {
    call.modes.emplace_back(fs::path(call.sources[0]).stem() == "CMakeCUDACompilerId" ? "identify"
                                                                                      : "source");
  }
  const std::string text = nvcc + '\n' + joined(call.modes, ' ') + '\n' + joined(call.archs, '\n');
  std::string name = "shape-" + std::to_string(std::hash<std::string>()(text));
  if (!fs::exists(folder / name)) {
    const fs::path draft = folder / ("draft-" + std::to_string(getpid()));
    std::ofstream(draft) << text;
    fs::rename(draft, folder / name);
  }
  return name;
}

// One write, so that the lines of parallel calls stay whole.
void log_call(const std::string &id, const std::string &shape, const Call &call,
              const fs::path &folder) {
  std::string lines = "call\t" + id + '\t' + shape + "\t\t\n";
  for (const std::string &source : call.sources) {
    const std::string path = fs::absolute(source).lexically_normal();
    lines += "call\t" + joined({id, shape, path}, '\t') + joined(call.macros, ' ') + '\n';
  }
  const int log = open((folder / "calls").c_str(), O_WRONLY | O_APPEND);
  if (log < 0 || write(log, lines.data(), lines.size()) != static_cast<ssize_t>(lines.size())) {
    throw std::runtime_error("this call of nvcc cannot be logged in " + folder.string());
  }
  close(log);
}

} // namespace

void intercept_nvcc(const std::string &program, Words words, std::size_t index,
                    const Settings &settings) {
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  const std::string id = std::to_string(getpid()) + '-' + std::to_string(now);
  // What this call starts is part of it, as nvcc is under ccache.
  set_variable("_GENCODE_CALL", id);
  if (!fs::exists(settings.folder())) {
    become(program, words); // a daemon that has outlived the run
  }
  const auto first_argument = words.begin() + static_cast<std::ptrdiff_t>(index) + 1;
  Words all = variable_words("NVCC_PREPEND_FLAGS");
  all.insert(all.end(), first_argument, words.end());
  for (const std::string &word : variable_words("NVCC_APPEND_FLAGS")) {
    all.push_back(word);
  }
  Call call = take_apart(all, settings);
  const bool is_nvcc = fs::path(program).filename() == "nvcc";
  const std::string nvcc = is_nvcc ? program : find_program(words[index], program);
  const std::string shape = save_shape(nvcc, call, settings.folder());
  log_call(id, shape, call, settings.folder());
  if (settings.has("force", "TRUE")) {
    const fs::path answer = settings.folder() / (shape + ".answer");
    if (!fs::exists(answer) &&
        (run(settings.script("force_call", "shape=" + shape)).status != 0 || !fs::exists(answer))) {
      std::exit(1); // CMake has said why
    }
    words.erase(first_argument, words.end());
    for (const Words &more : {read_lines(answer), call.rest}) {
      words.insert(words.end(), more.begin(), more.end());
    }
    unsetenv("NVCC_PREPEND_FLAGS");
    unsetenv("NVCC_APPEND_FLAGS");
  }
  become(program, words);
}

void inject_cmake(Words &words, const Settings &settings) {
  const auto is_other_mode = [&](const std::string &word) {
    return settings.has("cmake-mode", word.substr(0, word.find('='))) ||
           word.rfind("--help", 0) == 0;
  };
  const Words options = settings.all("cmake-option");
  if (words.size() > 1 && std::none_of(words.begin(), words.end(), is_other_mode)) {
    words.insert(words.begin() + 1, options.begin(), options.end());
  }
}

} // namespace watcher
#endif
