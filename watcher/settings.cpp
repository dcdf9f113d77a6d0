#include "settings.hpp"

#include <algorithm>
#include <fstream>

namespace watcher {

Words read_lines(const std::filesystem::path &path) {
  std::ifstream file(path);
  Words lines;
  for (std::string line; std::getline(file, line);) {
    lines.push_back(line);
  }
  return lines;
}

Settings::Settings(std::filesystem::path folder) : folder_(std::move(folder)) {
  for (const std::string &line : read_lines(folder_ / "settings")) {
    const std::size_t space = line.find(' ');
    values_[line.substr(0, space)].push_back(line.substr(space + 1));
  }
}

Words Settings::all(const std::string &key) const {
  const auto found = values_.find(key);
  return found == values_.end() ? Words() : found->second;
}

// NOLINTNEXTLINE(bugprone-easily-swappable-parameters)
bool Settings::has(const std::string &key, const std::string &value) const {
  const auto found = values_.find(key);
  return found != values_.end() &&
         std::find(found->second.begin(), found->second.end(), value) != found->second.end();
}

Words Settings::script(const std::string &name, const std::string &definition) const {
  return {all("cmake").at(0), "-Dfolder=" + folder_.generic_u8string(), "-D" + definition, "-P",
          all("scripts").at(0) + '/' + name + ".cmake"};
}

} // namespace watcher
