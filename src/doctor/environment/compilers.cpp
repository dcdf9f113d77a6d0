#include "doctor/environment/inventory.hpp"

namespace gencode {

Mentions mentions_of(const Tree &tree, const std::string &real) {
  Wanted wanted;
  wanted.mentions = true;
  return tree.read(real, wanted)->mentions;
}

bool is_nvrtc(const std::string &path) {
  const std::string name = base_name(path);
  return role_of_library(name) == LibraryRole::core && library_stem(name) == "nvrtc" &&
         !contains(name, "alt");
}

// libnvrtc-builtins.so.12.9 or nvrtc-builtins64_129.dll beside it tells, without a search.
Version nvrtc_version(const Tree &tree, const std::string &real) {
  const std::string own = base_name(real);
  const std::string major = own.substr(std::min(own.size(), own.find_first_of("_1")), 2);
  for (const std::string &name : tree.names_in(folder_of(real))) {
    if (const std::string start = "libnvrtc-builtins.so."; starts_with(name, start + major)) {
      return Version::parse(name.substr(start.size()));
    }
    if (const std::string start = "nvrtc-builtins64_"; starts_with(name, start)) {
      const auto number = static_cast<int>(leading_number(name.substr(start.size())));
      return {number / 10, number % 10};
    }
  }
  return mentions_of(tree, real).release;
}

std::vector<Compiler> find_ptxas(const Place &place, const Inventory &inventory,
                                 const Variables &variables) {
  const Tree &tree = *place.tree;
  std::vector<Compiler> found;
  const auto add_ptxas = [&](const std::string &path, bool is_on_path) {
    if (const std::optional<std::string> real = tree.resolve(path);
        real && tree.kind_at(*real) == NodeKind::file) {
      found.push_back({path, place.shown(path), mentions_of(tree, *real).release, no_package, false,
                       false, is_on_path});
    }
  };
  const std::string &prefix = inventory.python.prefix;
  Words path = {prefix + "/bin", prefix + "/Library/bin"};
  append(path, folders_in(variables, "PATH"));
  for (const std::string name : {"ptxas", "ptxas-blackwell", "ptxas.exe", "ptxas-blackwell.exe"}) {
    const auto first = std::find_if(path.begin(), path.end(), [&](const std::string &folder) {
      return tree.has(path_from(folder, name));
    });
    if (first != path.end()) {
      add_ptxas(path_from(*first, name), true);
    }
    std::set<std::string> installed;
    for (auto [entry, end] = inventory.names.equal_range(name); entry != end; ++entry) {
      installed.insert(entry->second.first);
    }
    for (const std::string &other : installed) {
      if (first == path.end() || other != path_from(*first, name)) {
        add_ptxas(other, false);
      }
    }
  }
  for (const auto &[name, value] : variables) {
    if (contains(name, "PTXAS") && !value.empty()) {
      add_ptxas(value, false);
    }
  }
  return found;
}

} // namespace gencode
