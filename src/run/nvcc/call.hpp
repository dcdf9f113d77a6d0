// One call of nvcc: its words, what it makes, and the same call with other archs.
#pragma once

#include "base/record.hpp"
#include <map>
#include <set>

namespace gencode {

// A row of data/nvcc_options.tsv.
struct NvccOption {
  std::string name; // the long one
  bool takes_value = false;
  bool is_glued = false; // its value may follow without = or a space, as in -DX
  std::string role;      // see docs/development.md
};

class NvccOptions {
public:
  NvccOptions();

  // The option that <word> is, or null. Sets <value_start> to where its value starts in <word>, or
  // to npos if none does.
  const NvccOption *find(const std::string &word, Size &value_start) const;

private:
  std::map<std::string, NvccOption> by_name_;
};

struct Word {
  std::string text; // without quotes
  Size start = 0;   // where it is in its text, if it came from one
  Size end = 0;
};

// nvcc splits at white space outside double quotes. Single quotes mean nothing to it.
std::vector<Word> split_words(const std::string &text);
std::vector<Word> as_words(const Words &words);

struct Argument {
  const NvccOption *option = nullptr; // null for a file, or for an option that we do not know
  std::string value;                  // or the whole word, if there is no option
  Size first = 0;                     // the index of its first word
  Size count = 1;                     // of its words

  [[nodiscard]] bool is(std::string_view role) const {
    return option != nullptr && option->role == role;
  }
};

std::vector<Argument> arguments_of(const NvccOptions &options, const std::vector<Word> &words);

// How deep options files are followed.
constexpr int deepest_options_file = 8;

// All that nvcc takes its options from, but for the options files that these name.
struct CommandLine {
  std::string prepended; // NVCC_PREPEND_FLAGS
  Words words;
  std::string appended; // NVCC_APPEND_FLAGS
};

struct Call {
  // compile, ptx, ltoir or cubin; link or device-link; preprocess or dry-run, which build nothing;
  // or other, for what needs no arch.
  std::string kind;
  bool links = false;
  bool has_lto_option = false;
  bool makes_host_source = false; // -cuda
  Words arch_flags;               // as option=value, with long names and without quotes
  Words sources;                  // the files with GPU code
  Words macros;
  std::string host_compiler;
  // The files that it writes, each with the sources that go into it.
  std::vector<std::pair<fs::path, Words>> outputs;

  // The numbers that its arch flags name.
  [[nodiscard]] std::set<int> archs() const;
};

Call read_call(const NvccOptions &options, const CommandLine &line);

struct Replacement {
  Words flags;
  bool drops_lto_option = false; // which nvcc refuses beside -gencode
};

// <line> with the flags of <replacement> in place of its words about archs. Every other word keeps
// its place and its quoting. An options file that has such words is copied without them to
// <folder>.
CommandLine replace_archs(const NvccOptions &options, CommandLine line,
                          const Replacement &replacement, const fs::path &folder);

} // namespace gencode
