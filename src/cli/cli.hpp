// The program gencode.
#pragma once

#include "doctor/detect/detection.hpp"
#include "judge/coverage.hpp"

#include <stdexcept>

namespace gencode {

// Takes the arguments of main, and returns the exit status. Besides the public commands, there are:
//   gencode --x-root <folder> ...   from the launchers of bin/, with the folder that holds modules/
//   gencode --x-job <file>          from a build, for gencode_verify or an injected last step
//   gencode --x-probe               prints what the driver says
//   gencode --x-call ...            from the preloaded library: see run/run.hpp
// Under the name gencode-doctor it is `gencode doctor`, and under the name cmake it injects.
int cli_main(const Words &arguments);

// options.cpp: the options of the commands that this program does itself, from data/commands.tsv.

class WrongUsage : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

struct Options {
  Words operands;
  Words rest;     // after --
  Record given;   // by their names, without dashes
  Words planning; // those of `gencode flags`, as CMake takes them

  [[nodiscard]] bool has(std::string_view name) const { return !given.records(name).empty(); }
  // Or "".
  [[nodiscard]] std::string last(std::string_view name) const {
    return has(name) ? given.all(name).back() : "";
  }
};

// The <words> that follow <command>, which is check, doctor or detect. Throws WrongUsage.
Options parse_options(const std::string &command, const Words &words);
// Throws WrongUsage, unless <word> is a command.
void require_command(const std::string &word);

// bridge.cpp: the one way to the CMake modules, which is the command line of
// modules/cli/main.cmake.

struct Reply {
  int status = 0;
  std::string answer;
};

class Bridge {
public:
  // <root> holds modules/. If it is empty, that is where an install has it.
  explicit Bridge(const fs::path &root);

  // "CMake 3.22 or later" or "the Gencode package", whichever is missing; else "".
  [[nodiscard]] std::string missing() const;
  // Throws unless nothing is, saying that <what> needs it and what to do <instead>.
  void require(const std::string &what, const std::string &instead) const;

  // What CMake has to remark goes to stderr.
  [[nodiscard]] Reply ask(const Words &words) const;
  // For a private command, whose answer is a record. Throws Exit if it refuses.
  [[nodiscard]] Record ask_for_record(const Words &words) const;

private:
  fs::path script_;
};

// request.cpp: the requests that are understood without CMake: native, capabilities, sm_ forms, and
// the names of data/names.tsv, which the CMake parser has filled in, with the words of
// data/decorations.tsv. A test holds the two parsers together.

// One GPU, or those of this machine.
struct Item {
  Gpu gpu; // of native, only the label
  bool is_native = false;
  bool is_optional = false;
  std::set<int> excluded; // from native, each by its newest name
};

using Items = std::vector<Item>;

// Nothing if the CMake parser must read <request>.
std::optional<Items> parse_plain_request(const std::string &request);
// Throws if <gpu> was typed as a number that no GPU has, unless that is of a major to come.
void refuse_unknown_number(const Facts &facts, const Gpu &gpu);
// The GPU that a driver calls <name>.
Gpu detected_gpu(const std::string &name, int number);
// The CUDA version of a driver that is given by that, or by its number. Throws.
Version parse_driver(const Facts &facts, const std::string &text);

// asked.cpp: from --for and --driver to the GPUs that a command is asked about.

struct Asked {
  Gpus gpus;
  Version driver;                     // as it was given
  Images planned;                     // by --exact
  std::optional<Detection> detection; // if the request has native
  bool lacks_native = false;          // one that is not optional has found no GPU
};

// Throws if the request or the driver is refused.
Asked ask_about(const Facts &facts, const Options &options, const Bridge &bridge);

// commands.cpp: each returns the exit status.

int do_check(const Options &options, const Bridge &bridge);
int do_doctor(Options options, const Bridge &bridge);
// <words> start with run.
int do_run(const Words &words, const Bridge &bridge);
// A job that a build has written: see modules/host/job.cmake.
int do_job(const fs::path &file);

} // namespace gencode
