#include "archives/place.hpp"

#include "archives/container.hpp"

namespace gencode {

std::string Place::shown(const std::string &path) const {
  if (!lies_in(path, folder)) {
    return path;
  }
  return path == folder
             ? name
             : name.substr(0, name.find_last_not_of('/') + 1) + path.substr(folder.size());
}

Place machine_place(const std::string &path, const std::string &name) {
  const auto tree = std::make_shared<DiskTree>();
  return {tree, tree->resolve(path).value_or(path), name, true};
}

Place seen_from_inside(Place place, const std::string &cpu, const Interest &interest) {
  if (std::shared_ptr<Tree> image = open_image(*place.tree, place.folder, cpu, interest)) {
    return {std::move(image), "", place.name, false};
  }
  if (!is_system_root(*place.tree, place.folder)) {
    return place;
  }
  if (place.is_on_this_machine) {
    place.tree = std::make_shared<DiskTree>(place.folder);
    place.is_on_this_machine = place.folder.empty();
    place.folder = "";
  }
  std::const_pointer_cast<Tree>(place.tree)->is_file_system = true;
  return place;
}

} // namespace gencode
