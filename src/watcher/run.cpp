#include "watcher/run.hpp"

#include <fstream>

namespace gencode {

Words Run::script(const std::string &name, const fs::path &file) const {
  return {job_.text("cmake"), "-Dfolder=" + to_text(scratch_), "-Dfile=" + to_text(file), "-P",
          job_.text("scripts") + '/' + name + ".cmake"};
}

void Run::log(const std::string &key, const std::string &value) const {
  // One write, so that the lines of parallel calls stay whole.
  std::ofstream events(scratch_ / "events", std::ios::app | std::ios::binary);
  events << key + ' ' + printable(value) + '\n';
  events.close();
  if (!events) {
    throw std::runtime_error("this call cannot be logged in " + to_text(scratch_));
  }
}

} // namespace gencode
