#include "environment/choices.hpp"

#include "base/lists.hpp"
#include "files/tree.hpp"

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

// The shortest end of <path>, in whole parts, that is the end of none of the <others>.
std::string telling_end(const std::string &path, const Words &others) {
  for (Size at = path.size(); at > 0;) {
    at = path.rfind('/', at - 1);
    const std::string end = path.substr(at == std::string::npos ? 0 : at);
    if (at == std::string::npos || !any_in(others, [&](const std::string &one) {
          return one != path && ends_with(one, end);
        })) {
      return end.substr(starts_with(end, "/") ? 1 : 0);
    }
  }
  return path;
}

} // namespace

void tell_choices_apart(const std::string &folder, Environment &environment) {
  std::map<std::string, std::vector<Library *>> alike;
  std::map<std::string, Words> paths_by_name;
  std::set<std::string> with_variants;
  for (Library &library : environment.libraries) {
    const Package &package = environment.packages[library.package];
    const std::string inner =
        library.path.substr(lies_in(library.path, folder) ? folder.size() : 0);
    const std::string key = (package.installer == Installer::none ? "" : package.name) + '/' +
                            library_stem(without_variant(base_name(inner)));
    alike[key].push_back(&library);
    paths_by_name[base_name(inner)].push_back(library.path);
    if (without_variant(inner) != inner) {
      with_variants.insert(key);
    }
  }
  for (const auto &[key, libraries] : alike) {
    const bool is_choice = libraries.size() > 1 && with_variants.count(key) != 0;
    for (Library *library : libraries) {
      library->choice = is_choice ? key : library->path;
      library->name = telling_end(library->path, paths_by_name[base_name(library->path)]);
      if (is_choice && !contains(library->name, "/") &&
          without_variant(library->name) == library->name) {
        library->name = base_name(folder_of(library->path)) + '/' + library->name;
      }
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
