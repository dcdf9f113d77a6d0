// What Linux and Windows do differently: paths, files and the environment. All text is UTF-8.
#pragma once

#include "base/text.hpp"

#include <filesystem>

namespace gencode {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr bool is_on_windows = true;
#else
constexpr bool is_on_windows = false;
#endif

fs::path to_path(const std::string &text);
// With forward slashes.
std::string to_text(const fs::path &path);
bool path_exists(const fs::path &path);
// <path> with its links followed, as far as it exists.
fs::path real_path(const fs::path &path);
inline std::string real_text(const std::string &path) { return to_text(real_path(to_path(path))); }
// The nearest of <path> and the folders above it that has an entry <name>; empty if none has.
fs::path enclosing_folder(fs::path path, const std::string &name);

// These throw where they fail.
std::string read_text(const fs::path &path);
// The file appears whole, or not at all.
void write_text(const fs::path &path, const std::string &text);
void print(const std::string &text);

// Says <text> on stderr, behind our name, and fitted to the screen.
void remark(const std::string &text);
bool stdout_is_terminal();
bool stderr_is_terminal();
// Whether stdout is a terminal that takes colours, and the user has not set NO_COLOR.
bool shows_colour();
// Empty if it is not set.
std::string environment(const char *name);
// A name that no other call gives, in any process.
std::string unique_name();

// A new private folder, which goes with this. Throws if none can be made.
class TemporaryFolder {
public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder() { remove(); }

  [[nodiscard]] const fs::path &path() const { return path_; }
  void remove() const;

private:
  fs::path path_;
};

// Calls <program> with the arguments of main. What it throws is said, and gives the status 1.
int run_main(int count, char **words, int (*program)(const Words &));

} // namespace gencode
