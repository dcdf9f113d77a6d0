#include "tree/tree.hpp"

#include "binary/reader/limits.hpp"
#include "tree/places.hpp"

#include <algorithm>

namespace gencode {
namespace {

NodeKind node_kind(fs::file_type type, const std::error_code &error) {
  switch (type) {
  case fs::file_type::directory:
    return NodeKind::folder;
  case fs::file_type::regular:
    return NodeKind::file;
  case fs::file_type::symlink:
    return NodeKind::link;
  default:
    return error == std::errc::permission_denied ? NodeKind::closed : NodeKind::none;
  }
}

// An entry mostly knows its kind without a call of the system.
NodeKind node_kind(const fs::directory_entry &entry) {
  std::error_code error;
  if (entry.is_symlink(error)) {
    return NodeKind::link;
  }
  if (entry.is_directory(error)) {
    return NodeKind::folder;
  }
  return node_kind(entry.is_regular_file(error) ? fs::file_type::regular : fs::file_type::none,
                   error);
}

} // namespace

std::string base_name(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string folder_of(std::string_view path) {
  return std::string(path.substr(0, contains(path, "/") ? path.rfind('/') : 0));
}

std::string path_from(const std::string &folder, std::string_view other) {
  const bool is_absolute = starts_with(other, "/") || other.substr(0, 3).find(":/") == 1;
  return (is_absolute ? "" : folder + '/') + std::string(other);
}

bool lies_in(std::string_view path, std::string_view folder) {
  return starts_with(path, folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

std::optional<std::string> Tree::resolve(const std::string &path) const {
  Words pending = split(path, "/");
  std::reverse(pending.begin(), pending.end());
  std::string real;
  for (int links = 0; !pending.empty();) {
    const std::string name = std::move(pending.back());
    pending.pop_back();
    if (name == "." || name == "..") {
      real = name == "." ? real : folder_of(real);
      continue;
    }
    real += '/' + name;
    const NodeKind kind = kind_at(real);
    if (kind == NodeKind::link && ++links <= limits::links_in_path) {
      const std::string target = link_target(real);
      const Words more = split(target, "/");
      pending.insert(pending.end(), more.rbegin(), more.rend());
      real = starts_with(target, "/") ? "" : folder_of(real);
    } else if (kind != NodeKind::folder && (kind != NodeKind::file || !pending.empty())) {
      return std::nullopt;
    }
  }
  return real;
}

bool Tree::has(const std::string &path, NodeKind kind) const {
  const std::optional<std::string> real = resolve(path);
  return real && kind_at(*real) == kind;
}

std::string Tree::text(const std::string &path) const {
  const std::optional<std::string> real = resolve(path);
  Wanted wanted;
  wanted.text = true;
  return real && kind_at(*real) == NodeKind::file ? read(*real, wanted)->text : "";
}

Words Tree::names_in(const std::string &folder) const {
  Words names;
  if (const std::optional<std::string> real = resolve(folder)) {
    attempt([&] { names = each_of(list(*real), &TreeEntry::name); });
  }
  return names;
}

fs::path DiskTree::on_disk(const std::string &path) const {
  const std::string whole = root_ + path;
  return to_path(whole.empty() || ends_with(whole, ":") ? whole + '/' : whole);
}

NodeKind DiskTree::kind_at(const std::string &path) const {
  std::error_code error;
  const fs::file_type type = fs::symlink_status(on_disk(path), error).type();
  return node_kind(type, error);
}

std::vector<TreeEntry> DiskTree::list(const std::string &folder) const {
  std::vector<TreeEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(on_disk(folder), error), end; !error && entry != end;
       entry.increment(error)) {
    entries.push_back({to_text(entry->path().filename()), node_kind(*entry)});
  }
  if (error) {
    throw Unreadable("cannot be searched: " + error.message());
  }
  std::sort(entries.begin(), entries.end(),
            [](const TreeEntry &one, const TreeEntry &other) { return one.name < other.name; });
  return entries;
}

bool DiskTree::is_executable(const std::string &file) const {
  return times_of(on_disk(file)).is_executable;
}

std::shared_ptr<const Reading> DiskTree::read(const std::string &file, const Wanted &wanted) const {
  const auto reading = std::make_shared<Reading>();
  const fs::path path = on_disk(file);
  const std::string error =
      attempt([&] { *reading = read_file(View::open(path), file, wanted, path.parent_path()); });
  reading->error += error;
  reading->is_closed = !error.empty();
  return reading;
}

std::optional<std::string> DiskTree::resolve(const std::string &path) const {
  if (!root_.empty()) {
    return Tree::resolve(path);
  }
  std::error_code error;
  std::string real = to_text(fs::canonical(on_disk(path), error));
  real.resize(real.size() - (ends_with(real, "/") ? 1 : 0));
  return error ? std::nullopt : std::optional(real);
}

std::string DiskTree::link_target(const std::string &link) const {
  std::error_code ignored;
  return to_text(fs::read_symlink(on_disk(link), ignored));
}

} // namespace gencode
