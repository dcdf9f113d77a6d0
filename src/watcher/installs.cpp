#include "watcher/installs.hpp"

#include "base/lists.hpp"
#include "environment/python.hpp"
#include "environment/records.hpp"
#include "files/places.hpp"

namespace gencode {
namespace {

struct Installs {
  Words sites;
  std::set<std::string> named; // plain names, and real paths
};

Installs read_calls(const Tree &machine, const Words &calls) {
  const Variables variables = {{"HOME", environment("HOME")}, {"PATH", environment("PATH")}};
  Installs installs;
  Words prefixes = {environment("VIRTUAL_ENV"), environment("CONDA_PREFIX")};
  for (const std::string &call : calls) {
    const Words words = split(call, "\t");
    prefixes.push_back(words.at(0) + "/.venv");
    for (Size index = 1; index < words.size(); ++index) {
      const std::string value =
          words[index].substr(starts_with(words[index], "--") ? words[index].find('=') + 1 : 0);
      const std::string path = path_from(words[0], value);
      // A word may be a Python, its environment, a folder to install into, a project, or a name.
      append(prefixes, contains(value, "/") ? Words{folder_of(folder_of(path)), path} : Words());
      if (is_one_of(words[index - 1], {"-t", "--target"}) ||
          starts_with(words[index], "--target=")) {
        installs.sites.push_back(path);
      }
      const std::string name = base_name(value);
      installs.named.insert(
          {machine.resolve(path).value_or(""),
           plain_name(
               name.substr(0, name.find_first_of(ends_with(name, ".whl") ? "-" : " [=<>!~;@")))});
    }
  }
  for (const std::string &prefix : prefixes) {
    if (const auto real = machine.resolve(prefix); !prefix.empty() && real) {
      append(installs.sites, python_in(machine, *real, variables).sites);
    }
  }
  append(installs.sites, python_on_path(machine, variables).value_or(Python()).sites);
  installs.named.erase("");
  return installs;
}

} // namespace

std::map<std::string, std::string> installed_files(const Words &calls, Size started) {
  const DiskTree machine;
  const Installs installs = calls.empty() ? Installs() : read_calls(machine, calls);
  std::map<std::string, std::string> files;
  for (const std::string &site : std::set(installs.sites.begin(), installs.sites.end())) {
    for (const std::string &name : machine.names_in(site)) {
      const std::string path = path_from(site, name) + "/RECORD";
      PackageRecord record;
      if (!is_package_record(path) ||
          !attempt([&] { record = read_record(machine, path, has_loadable_name); }).empty()) {
        continue;
      }
      const Package &package = record.package;
      const bool is_named =
          installs.named.count(package.name) + installs.named.count(package.source) != 0;
      if (!is_nvidia(package.role) && (is_named || times_of(to_path(path)).changed >= started)) {
        for (const std::string &file : record.files) {
          if (!is_nvidia(role_of_library(base_name(file)))) {
            files[machine.resolve(file).value_or(file)] = package.name;
          }
        }
      }
    }
  }
  return files;
}

Version cuda_of_torch(const Words &calls) {
  const DiskTree machine;
  for (const std::string &site : read_calls(machine, calls).sites) {
    const std::string text = machine.text(site + "/torch/version.py");
    if (const Size line = text.find("\ncuda"); line != std::string::npos) {
      const Words words = split(text.substr(line, text.find('\n', line + 1) - line), "'\"");
      return words.size() > 1 ? Version::parse(words[1]) : Version();
    }
  }
  return {};
}

} // namespace gencode
