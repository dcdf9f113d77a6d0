#include "base/system.hpp"

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>

#ifdef _WIN32
#define NOMINMAX 1
#include <windows.h>

#include <io.h>
#include <process.h>
#include <shellapi.h>
#ifdef _MSC_VER
#pragma comment(lib, "shell32")
#endif
#else
#include <unistd.h>
#endif

namespace gencode {

fs::path to_path(const std::string &text) {
#if !defined(_WIN32)
  return text;
#else
  const int length = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), length, wide.data(), length));
  return wide;
#endif
}

std::string to_text(const fs::path &path) {
#if !defined(_WIN32)
  return path.native();
#else
  const auto text = path.generic_u8string();
  return {text.begin(), text.end()};
#endif
}

bool path_exists(const fs::path &path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

fs::path real_path(const fs::path &path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path real = fs::weakly_canonical(absolute, error);
  return error ? absolute.lexically_normal() : real;
}

fs::path enclosing_folder(fs::path path, const std::string &name) {
  for (; !path_exists(path / name); path = path.parent_path()) {
    if (!path.has_relative_path()) {
      return {};
    }
  }
  return path;
}

std::string read_text(const fs::path &path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw std::runtime_error(to_text(path) + " cannot be read");
  }
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void write_text(const fs::path &path, const std::string &text) {
  const fs::path draft = path.parent_path() / ("draft-" + unique_name());
  std::ofstream file(draft, std::ios::binary);
  file << text;
  file.close();
  if (!file) {
    throw std::runtime_error(to_text(path) +
                             " cannot be written. Is its folder read-only, or its disk full?");
  }
  fs::rename(draft, path);
}

void print(const std::string &text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw std::runtime_error("the output cannot be written");
  }
}

void remark(const std::string &text) {
  static_cast<void>(std::fprintf(stderr, "%s\n", fitted("gencode: " + text).c_str()));
}

bool stdout_is_terminal() { return isatty(1) != 0; }
bool stderr_is_terminal() { return isatty(2) != 0; }

bool shows_colour() {
  const bool is_wanted =
      stdout_is_terminal() && environment("NO_COLOR").empty() && environment("TERM") != "dumb";
#ifdef _WIN32
  DWORD mode = 0;
  GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &mode);
  return is_wanted && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
#else
  return is_wanted;
#endif
}

std::string environment(const char *name) {
#ifdef _WIN32
  const wchar_t *value = _wgetenv(to_path(name).c_str());
  const auto text = fs::path(value != nullptr ? value : L"").u8string();
  return {text.begin(), text.end()};
#else
  const char *value = std::getenv(name);
  return value != nullptr ? value : "";
#endif
}

std::string unique_name() {
  static std::atomic<int> calls{0};
  // The time comes first, so that names sort in the order in which they were given.
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return std::to_string(now) + '-' + std::to_string(getpid()) + '-' + std::to_string(++calls);
}

TemporaryFolder::TemporaryFolder() {
#ifdef _WIN32
  path_ = fs::temp_directory_path() / ("gencode-" + unique_name());
  std::error_code ignored;
  const bool is_made = fs::create_directory(path_, ignored);
#else
  const std::string parent = environment("TMPDIR");
  std::string name = real_path(parent.empty() ? "/tmp" : parent) / "gencode.XXXXXX";
  const bool is_made = mkdtemp(name.data()) != nullptr;
  path_ = name;
#endif
  if (!is_made) {
    throw std::runtime_error("no temporary folder can be made in " + to_text(path_.parent_path()) +
                             ". Set TMPDIR");
  }
}

void TemporaryFolder::remove() const {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

int run_main(int count, [[maybe_unused]] char **words, int (*program)(const Words &)) {
  try {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    Words arguments;
    for (int index = 0; index < count; ++index) {
      const auto text = fs::path(wide[index]).u8string();
      arguments.emplace_back(text.begin(), text.end());
    }
    return program(arguments);
#else
    return program({words, words + count});
#endif
  } catch (const std::exception &problem) {
    remark(problem.what());
    return 1;
  }
}

} // namespace gencode
