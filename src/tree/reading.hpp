// What is learnt from one file. What cannot be read is named.
#pragma once

#include "binary/reader/linkage.hpp"
#include "binary/reader/units.hpp"

namespace gencode {

class Tree;

struct Problem {
  std::string path;
  std::string message; // the rest of a sentence that starts with the path
};

// What a caller wants to know of a file.
struct Wanted {
  const ReadOptions *code = nullptr;
  bool links = false;
  bool mentions = false;
  bool text = false;
  bool members = false; // of an archive
  // If set, it makes the text smaller.
  std::string (*condense)(const std::string &) = nullptr;

  [[nodiscard]] bool needs_binary() const { return code != nullptr || links || mentions; }
};

// That, for each path. An archive is read only once, so it must know beforehand.
using Interest = std::function<Wanted(const std::string &)>;

struct Reading {
  FileKind kind = FileKind::other;
  Size size = 0;
  std::string error;      // as a Problem's message
  bool is_closed = false; // the error is that it cannot be opened
  std::string warning;
  std::string text;
  Linkage links;
  Mentions mentions;
  std::shared_ptr<const Binary> binary; // if it has any image, or hidden code
  std::shared_ptr<Tree> members;

  // Throws Unreadable, if there is an error.
  void require_whole() const;
};

// Runs <action>. Returns what it throws as a Problem's message, or "".
std::string attempt(const std::function<void()> &action);

// What <file>, which has the path <name>, holds. An archive is left closed. The members of a thin
// static library are found from <folder>.
Reading read_file(const View &file, const std::string &name, const Wanted &wanted,
                  const fs::path &folder = {});

// What the file at <path> holds, which is nothing if it is packed or no binary. Throws Unreadable.
Binary read_unpacked(const fs::path &path, const ReadOptions &options);

} // namespace gencode
