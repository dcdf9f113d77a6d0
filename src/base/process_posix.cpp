#ifndef _WIN32
#include "base/process.hpp"

#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <sstream>

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace gencode {
namespace {

// What a shell adds to a signal's number for the exit status.
constexpr int signalled = 128;

volatile std::sig_atomic_t child = 0;
volatile std::sig_atomic_t received = 0;

// A signal from the terminal has no sender, and reaches the child by itself.
void forward(int signal, siginfo_t *info, void * /*unused*/) {
  received = signal;
  if (child > 0 && info->si_pid != 0) {
    kill(child, signal);
  }
}

std::vector<char *> pointers(const Words &words) {
  std::vector<char *> result;
  for (const std::string &word : words) {
    result.push_back(const_cast<char *>(word.c_str()));
  }
  result.push_back(nullptr);
  return result;
}

[[noreturn]] void fail_to(const std::string &what) {
  throw std::runtime_error("cannot " + what + ": " + std::strerror(errno));
}

[[noreturn]] void execute(const Words &command, const std::string &program) {
  execvp((program.empty() ? command.at(0) : program).c_str(), pointers(command).data());
  const int reason = errno;
  std::perror(("gencode: cannot run " + command[0]).c_str());
  _exit(reason == ENOENT ? no_such_command : not_runnable);
}

// A copy of this process that does <work>, and gets our signals for as long as this lasts.
class Child {
public:
  explicit Child(const std::function<void()> &work) {
    constexpr int forwarded[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
    sigset_t blocked;
    sigset_t before;
    sigemptyset(&blocked);
    for (const int signal : forwarded) {
      sigaddset(&blocked, signal);
    }
    sigprocmask(SIG_BLOCK, &blocked, &before);
    child = fork();
    if (child == 0) {
      sigprocmask(SIG_SETMASK, &before, nullptr);
      work();
      _exit(std::fflush(stdout));
    }
    received = 0;
    struct sigaction action = {};
    action.sa_sigaction = forward;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    for (const int signal : forwarded) {
      // (What is ignored, as under nohup, stays so.)
      if (sigaction(signal, nullptr, &earlier_[signal]) == 0 &&
          earlier_[signal].sa_handler != SIG_IGN) {
        sigaction(signal, &action, nullptr);
      }
    }
    sigprocmask(SIG_SETMASK, &before, nullptr);
  }
  Child(const Child &) = delete;
  Child &operator=(const Child &) = delete;
  ~Child() {
    child = 0;
    for (const auto &[signal, handling] : earlier_) {
      sigaction(signal, &handling, nullptr);
    }
  }

  static Ending wait(const std::string &name) {
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child) {
      fail_to("run " + name);
    }
    return WIFSIGNALED(status) ? Ending{signalled + WTERMSIG(status), WTERMSIG(status)}
                               : Ending{WEXITSTATUS(status), 0};
  }

private:
  std::map<int, struct sigaction> earlier_;
};

// Returns whether it came to the end within the <seconds>.
bool read_all(int pipe, double seconds, std::string &output) {
  using Clock = std::chrono::steady_clock;
  constexpr int look_every = 50; // milliseconds
  constexpr Size step = 4096;
  const Clock::time_point start = Clock::now();
  while (seconds == 0 || std::chrono::duration<double>(Clock::now() - start).count() < seconds) {
    if (pollfd wanted = {pipe, POLLIN, 0}; poll(&wanted, 1, look_every) > 0) {
      char bytes[step];
      const ssize_t count = read(pipe, bytes, step);
      if (count <= 0) {
        return true;
      }
      output.append(bytes, count);
    } else if (received != 0) {
      return true;
    }
  }
  return false;
}

} // namespace

void set_variable(const std::string &name, const std::string &value) {
  if ((value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1)) != 0) {
    fail_to("set " + name);
  }
}

Ending run_program(const Words &command, const std::string &program) {
  const Child started([&] { execute(command, program); });
  return Child::wait(command.at(0));
}

Ending run_aside(const Words &command) {
  const Child started([&] {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    execute(command, "");
  });
  return Child::wait(command.at(0));
}

Captured capture_program(const Words &command, const Capture &how) {
  int ends[2];
  if (pipe(ends) != 0) {
    fail_to("run " + command.at(0));
  }
  const Child started([&] {
    dup2(ends[1], STDOUT_FILENO);
    close(ends[0]);
    close(ends[1]);
    if (how.hides_errors) {
      dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    }
    how.in_copy ? how.in_copy() : execute(command, "");
  });
  close(ends[1]);
  Captured result;
  result.has_timed_out = !read_all(ends[0], how.seconds, result.output);
  close(ends[0]);
  // A process that hangs in a driver may never end, so it is not waited for.
  if (received != 0) {
    throw Exit{{signalled + received, received}};
  }
  if (result.has_timed_out) {
    kill(child, SIGKILL);
  } else {
    result.ending = Child::wait(command.at(0));
  }
  return result;
}

int end_as(Ending ending) {
  if (ending.signal != 0 && std::signal(ending.signal, SIG_DFL) != SIG_ERR) {
    static_cast<void>(std::raise(ending.signal));
  }
  return ending.status;
}

void become(const std::string &program, const Words &words) {
  execv(program.c_str(), pointers(words).data());
  fail_to("run " + program);
}

std::string find_program(const std::string &name, const fs::path &other_than) {
  std::error_code ignored;
  const auto fits = [&](const fs::path &path) {
    return access(path.c_str(), X_OK) == 0 && !fs::is_directory(path, ignored) &&
           !fs::equivalent(path, other_than, ignored);
  };
  if (contains(name, "/") && fits(name)) {
    return fs::absolute(name);
  }
  const char *variable = std::getenv("PATH");
  std::istringstream folders(variable != nullptr ? variable : "/usr/local/bin:/usr/bin:/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (const auto path = fs::path(folder) / fs::path(name).filename(); fits(path)) {
      return fs::absolute(path);
    }
  }
  return "";
}

fs::path own_program() {
#ifdef __APPLE__
  char path[PATH_MAX] = {};
  std::uint32_t size = sizeof path;
  _NSGetExecutablePath(path, &size);
  return real_path(path);
#else
  return real_path("/proc/self/exe");
#endif
}

bool has_own_window() { return false; }

} // namespace gencode
#endif
