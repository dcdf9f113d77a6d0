// A cure is a list of typed steps. This is the one place that turns them into commands.
#pragma once

#include "judge/facts.hpp"
#include "model/installation.hpp"

#include <variant>

namespace gencode::cure {

struct ChangeDriver {
  Version version;
  Version last; // that still serves the GPUs; unknown if all later ones do
  bool is_jetson = false;
  bool allows_compat = false; // the GPUs may use cuda-compat
};

struct SetVariable {
  std::string name;
  std::string value; // empty to unset it
};

struct Requirement {
  std::string name;
  std::string versions; // ==2.7.* or >=12.8,<13; may be empty
  std::string build;    // a glob, for conda
};

struct Install {
  Installer installer = Installer::pip;
  std::vector<Requirement> packages;
  std::string variant;   // of PyTorch's index, such as cu128; empty for the usual one
  bool replaces = false; // what is there, even if it has such a version
  Version driver;        // that conda is to solve for, where it cannot see one
};

// Builds a Python package from its source, under gencode run.
struct Rebuild {
  Installer installer = Installer::pip;
  std::string request;
  Words switches; // NAME=value
  Words what;     // for pip install
};

struct Delete {
  Words paths;
};

struct Command {
  Words words;
};

struct Step {
  std::string text; // what it is for, as a sentence; all there is to one without a change
  std::variant<std::monostate, ChangeDriver, SetVariable, Install, Rebuild, Delete, Command> change;
};

struct Line {
  std::string text;
  std::string command; // for the user's shell; may be empty

  // As one line: the command, or else the text.
  [[nodiscard]] const std::string &brief() const { return command.empty() ? text : command; }
};

Line line_for(const Facts &facts, const Step &step, const Installation &installation);

// The NAME=value that make a build compile GPU code where it sees no GPU. With the name of a
// <package>, only those that it reads.
Words build_switches(const std::string &package = "");

} // namespace gencode::cure
