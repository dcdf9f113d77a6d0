// What all commands print with: tables, paragraphs, colour, and the steps of a cure.
#pragma once

#include "base/system.hpp"

namespace gencode {

enum class Tone { plain, good, doubtful, bad };

struct Cell {
  std::string text;
  Tone tone = Tone::plain;
};

// In its colour, where stdout shows that.
std::string painted(const Cell &cell);

// <text> behind <start>, in lines that fit the screen and are indented as far as that is long.
std::string paragraph(const std::string &start, const std::string &text);

// A table whose first row and column name the others. Columns that do not fit go into another.
std::string grid(std::vector<std::vector<Cell>> rows);

struct Step {
  std::string text;
  std::string command = {}; // to paste; most steps have none

  // As one line: the command, or else the text.
  [[nodiscard]] const std::string &brief() const { return command.empty() ? text : command; }
};

using Steps = std::vector<Step>;

// The step <text> with a command that sets the variables of <settings> (NAME=value, or NAME= to
// unset one) and runs <words>, of which there may be none. It is for a POSIX shell or PowerShell.
Step command_step(const std::string &text, const Words &words, bool is_windows = is_on_windows,
                  const Words &settings = {});

// The NAME=value that make a build compile GPU code where it sees no GPU. With the name of a
// <package>, only those that it reads.
Words build_switches(const std::string &package = "");

} // namespace gencode
