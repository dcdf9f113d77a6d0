// Finds the files with GPU code in what `gencode check` is given.
#pragma once

#include "tree/reading.hpp"

namespace gencode {

struct FoundBinary {
  Binary binary;
  bool was_packed = false;
  std::string needed_by; // the operand that loads it, if it was not named itself
};

struct Collection {
  std::vector<FoundBinary> binaries; // those with any image, or with hidden code
  std::vector<Problem> errors;
  std::vector<Problem> warnings;
  bool is_one_file = false;        // and no archive
  bool has_other_platform = false; // it holds an image that has more for another CPU
};

// Of the file or folder <name>. An image is taken for <cpu>. With <follows_rpath>, a program or
// library brings its own libraries.
Collection collect(const std::string &name, const ReadOptions &options, const std::string &cpu,
                   bool follows_rpath);

// The same for the bytes of a file.
Collection collect(const View &file, const std::string &name, const ReadOptions &options);

} // namespace gencode
