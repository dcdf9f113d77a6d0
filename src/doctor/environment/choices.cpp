#include "doctor/environment/inventory.hpp"

#include "tree/tree.hpp"

namespace gencode {
namespace {

// <path> without the numbers that name a CUDA version or an arch, and without a folder `fallback`.
std::string without_variant(const std::string &path) {
  constexpr std::string_view marks[] = {"sm",    "sm_",   "cu",     "cuda",
                                        "cuda_", "cuda-", "cuda_v", "compute_"};
  std::string plain;
  for (Size at = 0; at < path.size(); ++at) {
    if (is_digit(path[at]) &&
        any_in(marks, [&](std::string_view mark) { return ends_with(plain, mark); })) {
      at = std::min(path.size(), path.find_first_not_of("0123456789af", at)) - 1;
    } else {
      plain += path[at];
    }
  }
  return replaced(plain, "/fallback/", "/");
}

// The ends of <path>, in whole parts, from the shortest on.
Words suffixes_of(const std::string &path) {
  Words suffixes;
  for (Size at = path.size(); at > 0 && (at = path.rfind('/', at - 1)) != std::string::npos;) {
    suffixes.push_back(path.substr(at + 1));
  }
  return suffixes;
}

// The shortest end of <path> that no other has. An alternative's also shows which one it is.
std::string shown_name(const std::string &path,
                       const std::map<std::string, Size> &paths_with_suffix, bool is_choice) {
  const Words unique =
      those_in(suffixes_of(path), [&](const auto &one) { return paths_with_suffix.at(one) == 1; });
  const std::string name = unique.empty() ? path : unique.front();
  return is_choice && !contains(name, "/") && without_variant(name) == name
             ? base_name(folder_of(path)) + '/' + name
             : name;
}

} // namespace

void tell_choices_apart(const std::string &folder, Environment &environment) {
  std::map<std::string, std::vector<Library *>> alike;
  std::map<std::string, Size> paths_with_suffix;
  std::set<std::string> with_variants;
  for (Library &library : environment.libraries) {
    const Package &package = environment.packages[library.package];
    const std::string inner =
        library.path.substr(lies_in(library.path, folder) ? folder.size() : 0);
    const std::string key = (package.installer == Installer::none ? "" : package.name) + '/' +
                            library_stem(without_variant(base_name(inner)));
    alike[key].push_back(&library);
    for (const std::string &suffix : suffixes_of(library.path)) {
      ++paths_with_suffix[suffix];
    }
    if (without_variant(inner) != inner) {
      with_variants.insert(key);
    }
  }
  for (const auto &[key, libraries] : alike) {
    const bool is_choice = libraries.size() > 1 && with_variants.count(key) != 0;
    for (Library *library : libraries) {
      library->choice = is_choice ? key : library->path;
      library->name = shown_name(library->path, paths_with_suffix, is_choice);
      // Files of no package that are alternatives stand for one.
      const Size own = library->package;
      if (is_choice && own != libraries.front()->package) {
        library->package = libraries.front()->package;
        environment.packages[own].needs.insert(library->package);
      }
    }
  }
}

} // namespace gencode
