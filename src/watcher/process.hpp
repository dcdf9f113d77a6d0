// Starting programs.
#pragma once

#include "base/system.hpp"

namespace gencode {

struct Ending {
  int status = 0;
  int signal = 0; // that killed it, or 0
};

// An empty <value> unsets it.
void set_variable(const std::string &name, const std::string &value);

// Runs <command> and waits. Signals that are sent to this process meanwhile go to it. On Linux, it
// may be another <program> than its first word says, and print to the file <output>.
Ending run_program(const Words &command, const std::string &program = "",
                   const fs::path &output = {});

// <word> as a Windows program must be given it.
std::string windows_word(const std::string &word);

// Ends this process in the same way.
int end_as(Ending ending);

#ifdef _WIN32
// Runs the command line that follows the first -- of our own, as cmd.exe does.
Ending run_rest_of_command_line();
#else
// Becomes <program> with the arguments <words>, or throws.
[[noreturn]] void become(const std::string &program, const Words &words);

// The program <name> on PATH, unless it has a slash. One that is really <other_than> is passed
// over.
std::string find_program(const std::string &name, const fs::path &other_than);
#endif

} // namespace gencode
