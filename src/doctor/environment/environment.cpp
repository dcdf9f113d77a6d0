#include "doctor/environment/environment.hpp"

namespace gencode {

Package Package::named(const std::string &name, const std::string &version, Installer installer) {
  static const std::vector<Record> table = read_table("packages");
  constexpr std::string_view words[] = {"torch",    "companion",   "triton",  "chooses",
                                        "preloads", "opens-nvrtc", "compiles"};
  Package package;
  package.name = name;
  package.version = version;
  package.installer = installer;
  package.role = installer == Installer::none ? role_of_library(name) : role_of_package(name);
  for (const Record &row : table) {
    if (installer != Installer::none && any_in(split(row.text("packages"), " "), [&](auto &glob) {
          return matches_glob(name, glob);
        })) {
      for (const std::string &word : split(row.text("traits"), " ")) {
        package.traits.insert(
            static_cast<Trait>(std::find(std::begin(words), std::end(words), word) - words));
      }
    }
  }
  return package;
}

Size Environment::find(Trait trait) const {
  for (Size index = 0; index < packages.size(); ++index) {
    if (packages[index].is_loaded && packages[index].has(trait)) {
      return index;
    }
  }
  return no_package;
}

std::set<Size> Environment::closure_of(Size package) const {
  std::set<Size> closure;
  for (std::vector<Size> pending = {package}; !pending.empty();) {
    const Size next = pending.back();
    pending.pop_back();
    if (closure.insert(next).second) {
      pending.insert(pending.end(), packages[next].needs.begin(), packages[next].needs.end());
    }
  }
  return closure;
}

std::string Environment::variable(const std::string &key) const {
  const auto found = variables.find(key);
  return found == variables.end() ? "" : found->second;
}

} // namespace gencode
