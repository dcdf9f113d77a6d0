// Starting programs.
#pragma once

#include "base/system.hpp"

#include <functional>

namespace gencode {

// The statuses of a command that could not be started, as a shell gives them.
constexpr int not_runnable = 126;
constexpr int no_such_command = 127;

struct Ending {
  int status = 0;
  int signal = 0; // that killed it, or 0
};

// Thrown to end this process so, after cleaning up. All that there is to say has been said.
struct Exit {
  Ending ending;
};

// An empty <value> unsets it.
void set_variable(const std::string &name, const std::string &value);

// Runs <command> and waits. Signals that are sent to this process meanwhile go to it. On Linux, it
// may be another <program> than its first word says.
Ending run_program(const Words &command, const std::string &program = "");

struct Capture {
  bool hides_errors = false;
  double seconds = 0; // after which it is killed; 0 for no limit
  // What the command does, for systems where a copy of this process can do that itself.
  std::function<void()> in_copy;
};

struct Captured {
  Ending ending;
  bool has_timed_out = false;
  std::string output;
};

// The same, for a step of our own whose output we want. If a signal comes, it throws Exit.
Captured capture_program(const Words &command, const Capture &how = {});

// <word> as a Windows program must be given it.
std::string windows_word(const std::string &word);

// Ends this process in the same way.
int end_as(Ending ending);

// The program <name> on PATH, unless it has a slash; "" if there is none. One that is really
// <other_than> is passed over.
std::string find_program(const std::string &name, const fs::path &other_than = {});

// This program, with its links followed.
fs::path own_program();

// Whether a window was opened for this program alone, which closes when it ends.
bool has_own_window();

#ifdef _WIN32
// Runs the command line that follows the first -- of our own, as cmd.exe does.
Ending run_rest_of_command_line();
#else
// As run_program, but what <command> prints goes to stderr.
Ending run_aside(const Words &command);
// Becomes <program> with the arguments <words>, or throws.
[[noreturn]] void become(const std::string &program, const Words &words);
#endif

} // namespace gencode
