#include "products/narrowing.hpp"

#include "base/lists.hpp"

#include <fstream>

namespace gencode {
namespace {

fs::path mark_of(const fs::path &folder, const std::string &object, UnitId unit) {
  return folder / ("narrowed-" + std::to_string(std::hash<std::string>()(object) ^ unit));
}

} // namespace

bool Declarations::covers(const fs::path &object) {
  const std::string path = to_text(object);
  if (!contains(path, ".dir/")) {
    return false;
  }
  const fs::path file = "CMakeFiles/gencode/narrowed";
  const fs::path folder = enclosing_folder(object.parent_path(), to_text(file));
  if (folder.empty()) {
    return false;
  }
  if (by_build_folder_.count(folder) == 0) {
    by_build_folder_[folder] = Record::load(folder / file);
  }
  const std::string name = to_text(object.filename());
  return any_in(by_build_folder_[folder].records("target"), [&](const Record *target) {
    const Words sources = target->all("source");
    return contains(path, '/' + target->value() + ".dir/") &&
           (sources.empty() || any_in(sources, [&](const std::string &source) {
              return starts_with(name, to_text(to_path(source).stem()) + '.');
            }));
  });
}

bool was_narrowed(const fs::path &folder, const std::string &object, UnitId unit) {
  return !folder.empty() && path_exists(mark_of(folder, object, unit));
}

void remember_narrowed(const fs::path &folder, const std::string &object, UnitId unit) {
  // Where that fails, the next run asks for a clean build.
  if (!folder.empty()) {
    const std::ofstream mark(mark_of(folder, object, unit));
  }
}

} // namespace gencode
