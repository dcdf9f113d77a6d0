// gencode run. modules/run/prepare.cmake writes its job.
#pragma once

#include "base/process.hpp"
#include "run/nvcc/call.hpp"
#include "run/products/products.hpp"

namespace gencode {

// The values of the lines `<key> <value>` that the processes of the run in <scratch> have logged.
Words events_in(const fs::path &scratch, const std::string &key);

// The run that a process is part of.
class Run {
public:
  // Throws unless <scratch> has been prepared for a run.
  explicit Run(const fs::path &scratch) : scratch_(scratch), job_(Record::load(scratch / "job")) {}

  [[nodiscard]] const fs::path &scratch() const { return scratch_; }
  [[nodiscard]] const Record &job() const { return job_; }

  // The command that runs the script <name> of modules/scripts for this run, on <file>.
  [[nodiscard]] Words script(const std::string &name, const fs::path &file) const;
  // Given to CMake with -C, it injects the project.
  [[nodiscard]] std::string cache_script() const {
    return job_.text("root") + "/modules/run/cache_script.cmake";
  }
  // Appends the line `<key> <value>` to the run's events.
  void log(const std::string &key, const std::string &value) const;
  [[nodiscard]] Words events(const std::string &key) const { return events_in(scratch_, key); }

private:
  fs::path scratch_;
  Record job_;
};

// Gives this process the environment that the command of <run> is to have.
void set_variables(const Run &run);

// Runs the command that follows -- in <words>, as the job in <scratch> says, and judges what it has
// built.
Ending supervise(const fs::path &scratch, const Words &words);

// Does one of these under a run, and returns the exit status:
//   gencode --x-call <program> <index> <word>...   from the preloaded library, for a call of nvcc
//   cmake <argument>...                            under this name, on the command's PATH: injects
int stand_in(const Words &words);

// Runs <program> with <words>, in which nvcc's name is at <index>, and reads what it wrote. Under
// --force, it gets the arch flags that CMake gives for calls like it. Returns its exit status.
int watch_nvcc(const Run &run, const std::string &program, Words words, Size index);

// Those of <macros> that seem to name an arch among <old> and not among <now>.
Words stale_macros(const Words &macros, const std::set<int> &old, const std::set<int> &now);

// Reads the outputs of <call> as soon as they are there, since pip and its like delete their build
// folder. The result is kept for <run>, and for those that it runs in.
void record_outputs(const Run &run, const Call &call);

// What a run knows of its build, by itself and from the record of earlier runs. That lies in
// .gencode under the working folder, with a file for each command and request.
struct RunLog {
  KnownOutputs known;
  Size sources = 0; // that nvcc was seen to compile
  Words installed;  // pip's records of the packages that this command has ever installed
  bool only_configures = false;
  std::string command;
  std::string request; // the GPUs' numbers
  Words builders;      // the folders in which make or ninja ran

  explicit RunLog(const Run &run);
  // Throws if the record cannot be written.
  void save(const Words &files, const Makers &makers) const;
};

// The site folders that the <calls> of installers may have changed. A call has tabs between its
// folder, its program and its words.
Words sites_of(const Words &calls);

// After a command that has succeeded. <words> are those of `gencode run`. It reports on stderr, and
// returns the exit status.
int judge_run(const Facts &facts, const Run &run, const Words &words);

// Says why the command has failed, where the calls that were seen tell.
void explain_failure(const Run &run, const Words &words);

} // namespace gencode
