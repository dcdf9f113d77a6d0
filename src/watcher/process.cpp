#include "watcher/process.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <sstream>

#ifdef _WIN32
#define NOMINMAX 1
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace gencode {

// Exit statuses, as shells have them.
constexpr int not_found = 127;

std::string windows_word(const std::string &word) {
  // Backslashes are plain text, except before a quote.
  std::string text = "\"";
  Size backslashes = 0;
  for (const char letter : word) {
    text.append(letter == '"' ? backslashes + 1 : 0, '\\').append(1, letter);
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, '\\') + '"';
}

#ifdef _WIN32

namespace {

std::wstring wide(const std::string &text) { return to_path(text).wstring(); }

Ending run_line(std::wstring line) {
  STARTUPINFOW startup = {};
  startup.cb = sizeof startup;
  PROCESS_INFORMATION process = {};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                     &process) == 0) {
    return {not_found, 0};
  }
  // The console sends Ctrl-C to the command too, which decides what follows.
  SetConsoleCtrlHandler(nullptr, TRUE);
  WaitForSingleObject(process.hProcess, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(process.hProcess, &status);
  CloseHandle(process.hProcess);
  CloseHandle(process.hThread);
  return {static_cast<int>(status), 0};
}

} // namespace

void set_variable(const std::string &name, const std::string &value) {
  SetEnvironmentVariableW(wide(name).c_str(), value.empty() ? nullptr : wide(value).c_str());
}

Ending run_program(const Words &command, const std::string &, const fs::path &) {
  std::wstring line;
  for (const std::string &word : command) {
    line += wide(windows_word(word)) + L' ';
  }
  return run_line(line);
}

Ending run_rest_of_command_line() {
  const std::wstring line = GetCommandLineW();
  return run_line(L"cmd.exe /d /s /c \"" + line.substr(line.find(L" -- ") + 4) + L'"');
}

int end_as(Ending ending) { return ending.status; }

#else

namespace {

constexpr int not_runnable = 126;
constexpr int signalled = 128;

volatile std::sig_atomic_t child = 0;

// A signal from the terminal has no sender, and reaches the child by itself.
void forward(int signal, siginfo_t *info, void * /*unused*/) {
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

} // namespace

void set_variable(const std::string &name, const std::string &value) {
  if ((value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1)) != 0) {
    throw std::runtime_error("cannot set " + name + ": " + std::strerror(errno));
  }
}

Ending run_program(const Words &command, const std::string &program, const fs::path &output) {
  constexpr int forwarded[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
  sigset_t blocked;
  sigset_t before;
  sigemptyset(&blocked);
  for (const int signal : forwarded) {
    sigaddset(&blocked, signal);
  }
  sigprocmask(SIG_BLOCK, &blocked, &before);
  const pid_t process = fork();
  if (process == 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    const int file = output.empty() ? -1 : creat(output.c_str(), S_IRUSR | S_IWUSR);
    if (output.empty() || (dup2(file, STDOUT_FILENO) >= 0 && dup2(file, STDERR_FILENO) >= 0)) {
      execvp((program.empty() ? command.at(0) : program).c_str(), pointers(command).data());
    }
    const int reason = errno;
    std::perror(("gencode: cannot run " + command[0]).c_str());
    _exit(reason == ENOENT ? not_found : not_runnable);
  }
  child = process;
  struct sigaction action = {};
  action.sa_sigaction = forward;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  std::map<int, struct sigaction> earlier;
  for (const int signal : forwarded) {
    sigaction(signal, &action, &earlier[signal]);
  }
  sigprocmask(SIG_SETMASK, &before, nullptr);
  int status = 0;
  if (process < 0 || waitpid(process, &status, 0) != process) {
    throw std::runtime_error("cannot run " + command.at(0) + ": " + std::strerror(errno));
  }
  child = 0;
  for (const auto &[signal, handling] : earlier) {
    sigaction(signal, &handling, nullptr);
  }
  return WIFSIGNALED(status) ? Ending{signalled + WTERMSIG(status), WTERMSIG(status)}
                             : Ending{WEXITSTATUS(status), 0};
}

int end_as(Ending ending) {
  if (ending.signal != 0 && std::signal(ending.signal, SIG_DFL) != SIG_ERR) {
    static_cast<void>(std::raise(ending.signal));
  }
  return ending.status;
}

void become(const std::string &program, const Words &words) {
  execv(program.c_str(), pointers(words).data());
  throw std::runtime_error("cannot run " + program + ": " + std::strerror(errno));
}

std::string find_program(const std::string &name, const fs::path &other_than) {
  std::error_code ignored;
  const auto fits = [&](const fs::path &path) {
    return access(path.c_str(), X_OK) == 0 && !fs::is_directory(path, ignored) &&
           !fs::equivalent(path, other_than, ignored);
  };
  if (name.find('/') != std::string::npos && fits(name)) {
    return fs::absolute(name);
  }
  const char *variable = std::getenv("PATH");
  std::istringstream folders(variable != nullptr ? variable : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const auto path = fs::path(folder) / fs::path(name).filename();
    if (fits(path)) {
      return fs::absolute(path);
    }
  }
  throw std::runtime_error(name + " is not on PATH");
}

#endif

} // namespace gencode
