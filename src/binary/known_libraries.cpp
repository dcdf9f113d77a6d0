#include "binary/known_libraries.hpp"

#include "base/record.hpp"

#include <algorithm>

namespace gencode {
namespace {

using RoleGlobs = std::vector<std::pair<std::string, LibraryRole>>;

RoleGlobs role_globs(const char *column) {
  constexpr std::string_view names[] = {"", "driver", "tool", "core", "optional", "torch"};
  RoleGlobs globs;
  for (const Record &row : read_table("libraries")) {
    const auto index = std::find(std::begin(names), std::end(names), row.text("role")) - names;
    for (const std::string &glob : split(row.text(column), " ")) {
      globs.emplace_back(glob, static_cast<LibraryRole>(index));
    }
  }
  return globs;
}

LibraryRole first_role(const RoleGlobs &globs, std::string_view name) {
  for (const auto &[glob, role] : globs) {
    if (matches_glob(name, glob)) {
      return role;
    }
  }
  return LibraryRole::unknown;
}

} // namespace

std::string library_stem(std::string_view file_name) {
  std::string stem = lower(file_name.substr(starts_with(file_name, "lib") ? 3 : 0));
  stem.resize(std::min({stem.size(), stem.find('.'), stem.find("64_")}));
  // auditwheel gives the libraries that it copies a hash.
  constexpr Size hash_size = 8;
  const Size dash = stem.rfind('-');
  const bool has_hash = dash != std::string::npos && stem.size() == dash + 1 + hash_size &&
                        stem.find_first_not_of("0123456789abcdef", dash + 1) == std::string::npos;
  return has_hash ? stem.substr(0, dash) : stem;
}

LibraryRole role_of_library(std::string_view file_name) {
  static const RoleGlobs globs = role_globs("libraries");
  const LibraryRole role = first_role(globs, library_stem(file_name));
  // Python modules and programs may be named after the library that they use.
  const bool is_library = starts_with(file_name, "lib") || ends_with(lower(file_name), ".dll");
  return is_library || role == LibraryRole::tool ? role : LibraryRole::unknown;
}

LibraryRole role_of_package(std::string_view name) {
  static const RoleGlobs globs = role_globs("packages");
  return first_role(globs, lower(name));
}

} // namespace gencode
