// The run that a process is part of. modules/run/prepare.cmake writes its job.
#pragma once

#include "base/record.hpp"

namespace gencode {

// The values of the lines `<key> <value>` that the processes of the run in <scratch> have logged.
Words events_in(const fs::path &scratch, const std::string &key);

class Run {
public:
  // Throws unless <scratch> has been prepared for a run.
  explicit Run(const fs::path &scratch) : scratch_(scratch), job_(Record::load(scratch / "job")) {}

  [[nodiscard]] const fs::path &scratch() const { return scratch_; }
  [[nodiscard]] const Record &job() const { return job_; }

  // The command that runs the script <name> of modules/scripts for this run, on <file>.
  [[nodiscard]] Words script(const std::string &name, const fs::path &file) const;
  // Appends the line `<key> <value>` to the run's events.
  void log(const std::string &key, const std::string &value) const;
  [[nodiscard]] Words events(const std::string &key) const { return events_in(scratch_, key); }

private:
  fs::path scratch_;
  Record job_;
};

} // namespace gencode
