// Says which GPU code files hold, and draws no conclusions.
//
//   reader [<option>...] <path>...
//     --quick          open only tiny images
//     --sizes          also give the largest units and kernels
//     --ids            keep units apart, each with an id
//     --names <n>      how many kernels to name for each part; default 3
//     --no-links       in a folder, follow no symbolic link
//     --skip <folder>  leave this folder out
//     --skip-builds    leave out CMake's build folders
//     --list <file>    take more arguments from this file, one a line
//
// A file in a folder is named relative to it, and is left out if it has nothing to do with CUDA.
#include "output.hpp"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <fstream>

#ifdef _WIN32
#define NOMINMAX 1
#include <windows.h>

#include <shellapi.h>
#ifdef _MSC_VER
#pragma comment(lib, "shell32")
#endif
#endif

namespace {

namespace fs = std::filesystem;

class Program {
public:
  void run(std::deque<std::string> arguments) {
    const auto next = [&arguments] {
      std::string word = arguments.at(0);
      arguments.pop_front();
      return word;
    };
    while (!arguments.empty()) {
      const std::string word = next();
      if (word == "--names") {
        settings_.names = std::stoul(next());
      } else if (word == "--skip") {
        std::error_code error;
        seen_.insert(fs::weakly_canonical(fs::u8path(next()), error));
      } else if (word == "--list") {
        std::ifstream list(fs::u8path(next()));
        for (std::string line; std::getline(list, line);) {
          arguments.push_back(line);
        }
      } else if (bool *flag = switch_named(word)) {
        *flag = true;
      } else if (!word.empty()) {
        read_operand(fs::u8path(word));
      }
    }
  }

private:
  bool *switch_named(const std::string &word) {
    const std::map<std::string, bool *> switches = {{"--quick", &settings_.quick},
                                                    {"--ids", &settings_.ids},
                                                    {"--sizes", &sizes_},
                                                    {"--no-links", &no_links_},
                                                    {"--skip-builds", &skip_builds_}};
    return switches.count(word) != 0 ? switches.at(word) : nullptr;
  }

  static void print(const std::string &text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
      throw std::runtime_error("the output cannot be written");
    }
  }

  static void print_problem(const std::string &name, const std::string &problem) {
    print("file|" + reader::field(name) + "|unreadable\nproblem|" + reader::field(problem) + '\n');
  }

  void read_file(const fs::path &path, const std::string &name, bool named) const {
    std::string text;
    try {
      const reader::Scan scan = reader::scan(reader::View::open(path), path);
      if (named || scan.kind == reader::FileKind::packed || !scan.units.empty() ||
          !scan.hidden.empty()) {
        text = describe(name, scan, summarise(scan, settings_), sizes_);
      }
    } catch (const reader::Unreadable &problem) {
      print_problem(name, problem.what());
    } catch (const std::exception &problem) {
      print_problem(name, std::string("cannot be read: ") + problem.what());
    }
    print(text);
  }

  // The entries of <folder> that are worth a look, last first.
  [[nodiscard]] std::vector<fs::path> entries_of(const fs::path &folder,
                                                 const std::string &name) const {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      std::error_code ignored;
      if (!no_links_ || !entry->is_symlink(ignored)) {
        entries.push_back(entry->path());
      }
    }
    if (error) {
      print_problem(name, "cannot be searched: " + error.message());
    }
    std::sort(entries.rbegin(), entries.rend());
    return entries;
  }

  void read_operand(const fs::path &root) {
    std::error_code error;
    if (!fs::is_directory(root, error)) {
      read_file(root, root.generic_u8string(), true);
      return;
    }
    for (std::vector<fs::path> pending = {root}; !pending.empty();) {
      const fs::path path = pending.back();
      pending.pop_back();
      // Each file once, however many links lead to it.
      const fs::path real = fs::canonical(path, error);
      if (error || !seen_.insert(real).second) {
        continue;
      }
      const std::string name = path.lexically_relative(root).generic_u8string();
      if (fs::is_regular_file(real, error)) {
        read_file(real, name, false);
      } else if (fs::is_directory(real, error) &&
                 !(skip_builds_ && fs::exists(real / "CMakeCache.txt", error))) {
        const std::vector<fs::path> entries = entries_of(path, name);
        pending.insert(pending.end(), entries.begin(), entries.end());
      }
    }
  }

  reader::Settings settings_;
  bool sizes_ = false;
  bool no_links_ = false;
  bool skip_builds_ = false;
  std::set<fs::path> seen_;
};

// In UTF-8, which main's own are not on Windows.
std::deque<std::string> arguments_of([[maybe_unused]] int count, [[maybe_unused]] char **words) {
#ifdef _WIN32
  wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::deque<std::string> arguments;
  for (int index = 1; index < count; ++index) {
    arguments.push_back(fs::path(wide[index]).u8string());
  }
  return arguments;
#else
  return {words + 1, words + count};
#endif
}

} // namespace

int main(int count, char **words) {
  try {
    Program().run(arguments_of(count, words));
    return std::fflush(stdout) == 0 ? 0 : 1;
  } catch (const std::exception &problem) {
    static_cast<void>(std::fprintf(stderr, "%s\n", problem.what()));
    return 1;
  }
}
