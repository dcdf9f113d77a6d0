#include "base/process.hpp"

namespace gencode {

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

} // namespace gencode

#ifdef _WIN32
#include <thread>

#define NOMINMAX 1
#include <windows.h>

namespace gencode {
namespace {

std::wstring wide(const std::string &text) { return to_path(text).wstring(); }

std::wstring line_of(const Words &command) {
  std::wstring line;
  for (const std::string &word : command) {
    line += wide(windows_word(word)) + L' ';
  }
  return line;
}

// Null if it cannot be started.
HANDLE start(std::wstring line, STARTUPINFOW startup) {
  startup.cb = sizeof startup;
  PROCESS_INFORMATION process = {};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                     &process) != 0) {
    CloseHandle(process.hThread);
  }
  return process.hProcess;
}

Ending wait_for(HANDLE process) {
  DWORD status = no_such_command;
  if (process != nullptr) {
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
  }
  return {static_cast<int>(status), 0};
}

Ending run_line(const std::wstring &line) {
  HANDLE process = start(line, {});
  // The console sends Ctrl-C to the command too, which decides what follows.
  SetConsoleCtrlHandler(nullptr, TRUE);
  return wait_for(process);
}

} // namespace

void set_variable(const std::string &name, const std::string &value) {
  _wputenv_s(wide(name).c_str(), wide(value).c_str());
}

Ending run_program(const Words &command, const std::string &) { return run_line(line_of(command)); }

Captured capture_program(const Words &command, const Capture &how) {
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};
  STARTUPINFOW startup = {};
  HANDLE pipe = nullptr;
  CreatePipe(&pipe, &startup.hStdOutput, &inherited, 0);
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdError = how.hides_errors ? nullptr : GetStdHandle(STD_ERROR_HANDLE);
  HANDLE process = start(line_of(command), startup);
  CloseHandle(startup.hStdOutput);
  Captured result;
  std::thread reader([&] {
    char bytes[4096];
    for (DWORD count = 0; ReadFile(pipe, bytes, sizeof bytes, &count, nullptr) != 0;) {
      result.output.append(bytes, count);
    }
  });
  if (how.seconds > 0 &&
      WaitForSingleObject(process, static_cast<DWORD>(how.seconds * 1000)) == WAIT_TIMEOUT) {
    result.has_timed_out = true;
    TerminateProcess(process, 1);
  }
  result.ending = wait_for(process);
  reader.join();
  CloseHandle(pipe);
  result.output = replaced(result.output, "\r\n", "\n");
  return result;
}

Ending run_rest_of_command_line() {
  const std::wstring line = GetCommandLineW();
  return run_line(L"cmd.exe /d /s /c \"" + line.substr(line.find(L" -- ") + 4) + L'"');
}

int end_as(Ending ending) { return ending.status; }

std::string find_program(const std::string &name, const fs::path &) {
  std::wstring path(32768, L'\0');
  path.resize(SearchPathW(wide(environment("PATH")).c_str(), wide(name).c_str(), L".exe",
                          static_cast<DWORD>(path.size()), path.data(), nullptr));
  return to_text(path);
}

fs::path own_program() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return path;
}

bool has_own_window() {
  DWORD process = 0;
  return GetConsoleProcessList(&process, 1) == 1;
}

} // namespace gencode
#endif
