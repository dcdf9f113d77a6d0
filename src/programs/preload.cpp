// Loaded into every process under `gencode run`, by LD_PRELOAD. It hands a call of nvcc, or of a
// compiler cache for nvcc, to the watcher, notes make and ninja, and leaves all others alone. It
// uses no C++ library, since it must not bring one into other people's programs.
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <unistd.h>

namespace {

bool is_named(const char *path, const char *name) {
  const char *slash = std::strrchr(path, '/');
  return std::strcmp(slash != nullptr ? slash + 1 : path, name) == 0;
}

// The index of nvcc's name among <words>, or -1. A cache takes that name itself, or settings first.
int nvcc_index(const char *program, int count, char **words) {
  if (is_named(program, "nvcc")) {
    return 0;
  }
  const bool is_cache = is_named(program, "ccache") || is_named(program, "sccache");
  for (int index = 0; index < count && is_cache; ++index) {
    if (is_named(words[index], "nvcc")) {
      return index;
    }
    if (index > 0 && std::strchr(words[index], '=') == nullptr) {
      break;
    }
  }
  return -1;
}

// A run in which nothing was compiled has only configured, unless make or ninja has run for more
// than a test of the tools.
void note_builder(const char *program, int count, char **words) {
  const char *scratch = std::getenv("_GENCODE_RUN");
  char folder[PATH_MAX];
  char path[PATH_MAX];
  if (!(is_named(program, "make") || is_named(program, "gmake") || is_named(program, "ninja")) ||
      scratch == nullptr || std::getenv("MAKELEVEL") != nullptr ||
      getcwd(folder, sizeof folder) == nullptr || std::strstr(folder, "/CMakeFiles/") != nullptr ||
      std::snprintf(path, sizeof path, "%s/events", scratch) < 0) {
    return;
  }
  for (int index = 1; index < count; ++index) {
    const char *word = words[index];
    if (std::strcmp(word, "--version") == 0 || std::strcmp(word, "-t") == 0 ||
        std::strcmp(word, "-") == 0 || std::strstr(word, "conf") == word) {
      return;
    }
    if (std::strcmp(words[index - 1], "-C") == 0 && realpath(word, folder) == nullptr) {
      return;
    }
  }
  if (const int log = open(path, O_WRONLY | O_APPEND); log >= 0) {
    dprintf(log, "builder %s\n", folder);
    close(log);
  }
}

// glibc gives a constructor the arguments of main.
__attribute__((constructor)) void intercept(int count, char **words) {
  char *watcher = std::getenv("_GENCODE_WATCHER");
  char program[PATH_MAX] = {};
  if (watcher == nullptr || std::getenv("_GENCODE_CALL") != nullptr ||
      readlink("/proc/self/exe", program, sizeof program - 1) < 0) {
    return;
  }
  const int index = nvcc_index(program, count, words);
  if (index < 0) {
    note_builder(program, count, words);
    return;
  }
  char mode[] = "--x-call";
  char number[sizeof "2147483647"];
  auto **command = static_cast<char **>(std::calloc(4 + count + 1, sizeof(char *)));
  if (command != nullptr && std::snprintf(number, sizeof number, "%d", index) > 0) {
    command[0] = watcher;
    command[1] = mode;
    command[2] = program;
    command[3] = number;
    std::memcpy(command + 4, words, count * sizeof(char *));
    execv(watcher, command);
  }
  // A call that nobody has seen must not pass for a watched one.
  std::perror("gencode: the watcher cannot be started");
  _exit(1);
}

} // namespace
