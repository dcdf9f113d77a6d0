#include "tree/walk.hpp"

namespace gencode {

bool Walk::was_seen(const Stop &place) const {
  return seen_.count(place.real) != 0 ||
         (place.kind == NodeKind::file && seen_.count(folder_of(place.real)) != 0);
}

void Walk::descend(Stop start, std::vector<Stop> &links) {
  for (std::vector<Stop> pending = {std::move(start)}; !pending.empty();) {
    const Stop place = std::move(pending.back());
    pending.pop_back();
    if (place.kind == NodeKind::file) {
      (seen_.count(place.real) == 0 ? on_file : on_other_name)(place.path, place.real);
      continue;
    }
    if (!seen_.insert(place.real).second) {
      continue;
    }
    std::vector<TreeEntry> entries;
    if (const std::string why = attempt([&] { entries = tree_.list(place.real); }); !why.empty()) {
      on_problem(place.path, why);
    }
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      Stop inner{place.path + '/' + entry->name, place.real + '/' + entry->name, entry->kind};
      if (inner.kind == NodeKind::closed) {
        on_problem(inner.path, "cannot be reached: Permission denied.");
      } else if (inner.kind == NodeKind::link && follows_links) {
        links.push_back(std::move(inner));
      } else if (inner.kind == NodeKind::file ||
                 (inner.kind == NodeKind::folder && enters(inner.path))) {
        pending.push_back(std::move(inner));
      }
    }
  }
}

void Walk::visit(const std::string &root) {
  std::vector<Stop> links;
  descend({root, tree_.resolve(root).value_or(root), NodeKind::folder}, links);
  for (Size index = 0; index < links.size(); ++index) {
    Stop place = links[index];
    const std::optional<std::string> real = tree_.resolve(place.real);
    if (!real) {
      std::error_code error;
      static_cast<void>(fs::status(tree_.on_disk(place.real), error));
      error == std::errc::permission_denied
          ? on_problem(place.path, "cannot be reached: Permission denied.")
          : on_broken_link(place.path);
      continue;
    }
    place = {place.path, *real, tree_.kind_at(*real)};
    if (place.kind == NodeKind::file) {
      (was_seen(place) ? on_other_name : on_file)(place.path, place.real);
      seen_.insert(place.real);
    } else if (place.kind == NodeKind::folder && !was_seen(place) && enters(place.path)) {
      descend(std::move(place), links);
    }
  }
}

} // namespace gencode
