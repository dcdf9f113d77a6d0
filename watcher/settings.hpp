// What `gencode run` has left in its scratch folder. modules/run/prepare.cmake writes it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace watcher {

using Words = std::vector<std::string>;

Words read_lines(const std::filesystem::path &path);

// The lines `<key> <value>` of the file `settings`. A key may come many times.
class Settings {
public:
  explicit Settings(std::filesystem::path folder);

  [[nodiscard]] const std::filesystem::path &folder() const { return folder_; }
  [[nodiscard]] Words all(const std::string &key) const;
  [[nodiscard]] bool has(const std::string &key, const std::string &value) const;
  // The command that runs the script <name> of modules/scripts on this folder, with <definition>.
  [[nodiscard]] Words script(const std::string &name, const std::string &definition) const;

private:
  std::filesystem::path folder_;
  std::map<std::string, Words> values_;
};

} // namespace watcher
