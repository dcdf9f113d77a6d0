#include "watcher/run.hpp"

#include <fstream>
#include <set>

namespace gencode {

Words events_in(const fs::path &scratch, const std::string &key) {
  std::ifstream log(scratch / "events", std::ios::binary);
  std::set<std::string> seen;
  Words values;
  for (std::string line; std::getline(log, line);) {
    line.resize(line.size() - (ends_with(line, "\r") ? 1 : 0));
    if (starts_with(line, key + ' ') && seen.insert(line).second) {
      values.push_back(line.substr(key.size() + 1));
    }
  }
  return values;
}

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
