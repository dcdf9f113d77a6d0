// Reads files, whatever they are packed in. What cannot be read is named.
#pragma once

#include "reader/reader.hpp"

namespace gencode {

struct Problem {
  std::string path;
  std::string message; // the rest of a sentence that starts with the path
};

struct FoundBinary : Binary {
  bool was_packed = false; // a member of an archive
};

struct Reading {
  std::vector<FoundBinary> binaries; // those with any image, or with hidden code
  std::vector<Problem> errors;
  std::vector<Problem> warnings;

  // Runs <action>, and takes what it throws for an error about <path>.
  void attempt(const std::string &path, const std::function<void()> &action);
};

// Adds what <file> holds to <reading>, under <name>. A member that is too large for memory passes
// through a temporary file. Throws if the file as a whole cannot be read.
void read_packed(const View &file, const std::string &name, const ReadOptions &options,
                 Reading &reading);

// The same for any file or folder at <path>. It throws nothing.
void read_path(const fs::path &path, const std::string &name, const ReadOptions &options,
               Reading &reading);

// What the file at <path> holds, which is nothing if it is packed or no binary. Throws Unreadable.
Binary read_unpacked(const fs::path &path, const ReadOptions &options);

} // namespace gencode
