// Loaded into every process under `gencode run`, by LD_PRELOAD. It hands a call of nvcc, or of a
// compiler cache for nvcc, to the watcher, notes builders, links, installers and the folder's own
// programs, and leaves all others alone. It uses no C++ library, since it must not bring one into
// other people's programs.
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include <fcntl.h>
#include <sys/auxv.h>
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

bool starts(const char *text, const char *start) {
  return std::strncmp(text, start, std::strlen(start)) == 0;
}

// Appends lines to the run's events, each in one write.
class Log {
public:
  Log() {
    const char *scratch = std::getenv("_GENCODE_RUN");
    char path[PATH_MAX];
    if (scratch != nullptr && getcwd(folder, sizeof folder) != nullptr &&
        std::snprintf(path, sizeof path, "%s/events", scratch) > 0) {
      file_ = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    }
  }
  Log(const Log &) = delete;
  Log &operator=(const Log &) = delete;
  ~Log() { close(file_); }

  void line(const char *key, const char *value) const { dprintf(file_, "%s %s\n", key, value); }
  void path(const char *key, const char *name) const {
    dprintf(file_, "%s %s%s%s\n", key, *name == '/' ? "" : folder, *name == '/' ? "" : "/", name);
  }

  char folder[PATH_MAX] = {};

private:
  int file_ = -1;
};

// A run in which nothing was compiled has only configured, unless make or ninja has run for more
// than a test of the tools or a clean.
void note_builder(int count, char **words) {
  Log log;
  if (std::getenv("MAKELEVEL") != nullptr || std::strstr(log.folder, "/CMakeFiles/") != nullptr) {
    return;
  }
  for (int index = 1; index < count; ++index) {
    const char *word = words[index];
    if (std::strcmp(word, "--version") == 0 || std::strcmp(word, "-t") == 0 ||
        std::strcmp(word, "-") == 0 || starts(word, "conf") ||
        (std::strcmp(words[index - 1], "-C") == 0 && realpath(word, log.folder) == nullptr)) {
      return;
    }
  }
  const char *last = words[count - 1];
  log.line(std::strcmp(last, "clean") == 0 || std::strcmp(last, "distclean") == 0 ? "clean"
                                                                                  : "builder",
           log.folder);
}

// A compiler's driver knows the output of a link even where the linker gets it in a file.
void note_link(bool is_archiver, int count, char **words) {
  const Log log;
  for (int index = 1; index < count; ++index) {
    const char *word = words[index];
    const char *ending = std::strrchr(word, '.');
    const bool is_output = is_archiver ? index <= 3 && ending != nullptr &&
                                             std::strcmp(ending, ".a") == 0 &&
                                             std::strpbrk(words[1], "qr") != nullptr
                                       : std::strcmp(words[index - 1], "-o") == 0;
    if (is_output) {
      log.path("made", word);
    } else if (starts(word, "-L")) {
      log.path("search", word[2] == '\0' && index + 1 < count ? words[index + 1] : word + 2);
    }
  }
}

// Its folder, the program as it was started, which tells a venv, and its words.
void note_installer(int count, char **words) {
  bool installs = false;
  for (int index = 1; index < count; ++index) {
    installs |= std::strcmp(words[index], "install") == 0 || std::strcmp(words[index], "sync") == 0;
  }
  if (!installs) {
    return;
  }
  const Log log;
  char text[2 * PATH_MAX];
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto *started = reinterpret_cast<const char *>(getauxval(AT_EXECFN));
  int length = std::snprintf(text, sizeof text, "%s\t%s", log.folder, started);
  for (int index = 1; index < count && length > 0 && length < static_cast<int>(sizeof text);
       ++index) {
    length += std::snprintf(text + length, sizeof text - length, "\t%s", words[index]);
  }
  log.line("installer", text);
}

void note(const char *program, int count, char **words) {
  const char *name = std::strrchr(program, '/') + 1;
  // A compiler has its target in front of its name, and its version behind.
  const auto is_tool = [name](const char *tool) {
    const char *at = std::strstr(name, tool);
    while (at != nullptr && !((at == name || at[-1] == '-') &&
                              std::strchr("-.", at[std::strlen(tool)]) != nullptr)) {
      at = std::strstr(at + 1, tool);
    }
    return at != nullptr;
  };
  if (is_tool("make") || is_tool("gmake") || is_tool("ninja") || is_tool("cargo")) {
    note_builder(count, words);
  } else if (is_tool("ar") || is_tool("ld") || is_tool("gcc") || is_tool("g++") ||
             is_tool("clang") || is_tool("gfortran")) {
    note_link(is_tool("ar"), count, words);
  } else if (starts(name, "python") || is_tool("uv")) {
    note_installer(count, words);
  } else if (words[0] != nullptr && starts(words[0], "./")) {
    Log().line("started", "");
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
    note(program, count, words);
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

// AddressSanitizer insists on being the first library, unless this or ASAN_OPTIONS says otherwise.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" const char *__asan_default_options() { return "verify_asan_link_order=0"; }
