// One call of nvcc: what it makes, and the same call with other archs.
#pragma once

#include "nvcc/options.hpp"

#include <set>

namespace gencode {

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
  Words arch_flags; // as option=value, with long names and without quotes
  Words sources;    // the files with GPU code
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
