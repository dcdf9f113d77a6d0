#include "products/declarations.hpp"

#include "base/lists.hpp"
#include "judge/sources.hpp"

namespace gencode {

bool Declarations::covers(const std::string &object) {
  const std::string file = "CMakeFiles/gencode/narrowed";
  const fs::path folder = contains(object, ".dir/")
                              ? enclosing_folder(to_path(object).parent_path(), file)
                              : fs::path();
  if (folder.empty()) {
    return false;
  }
  if (by_build_folder_.count(folder) == 0) {
    by_build_folder_[folder] = Record::load(folder / file);
  }
  return any_in(by_build_folder_[folder].records("target"), [&](const Record *target) {
    std::vector<PlannedSource> sources;
    for (const char *group : {"source", "other"}) {
      for (const std::string &source : target->all(group)) {
        sources.push_back({source, group, {}, {}});
      }
    }
    const PlannedSource *source = source_of(object, sources);
    return contains(object, '/' + target->value() + ".dir/") &&
           (sources.empty() || (source != nullptr && source->group == "source"));
  });
}

} // namespace gencode
