// The options and files in a list of words, or in the text of an options file or a variable.
#pragma once

#include "nvcc/options.hpp"

namespace gencode {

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

} // namespace gencode
