#include "tree/archives/packed_tree.hpp"

#include "binary/reader/limits.hpp"

namespace gencode {

PackedTree::Node PackedTree::folder_node() {
  return {NodeKind::folder, false, std::make_shared<Nodes>()};
}

PackedTree::Node &PackedTree::make(const std::string &name) {
  const Words parts = split(name, "/");
  if (parts.size() > limits::folders_in_path) {
    throw Unreadable("is past a cap: a path has more than 256 parts");
  }
  Node *node = &root_;
  for (const std::string &part : parts) {
    if (node->kind != NodeKind::folder) {
      *node = folder_node();
    }
    node = &node->children()[part];
  }
  return *node;
}

void PackedTree::add_folder(const std::string &name) {
  if (Node &node = make(name); node.kind != NodeKind::folder) {
    node = folder_node();
  }
}

void PackedTree::add_file(const std::string &name, bool is_executable,
                          const std::shared_ptr<const Reading> &reading) {
  make(name) = {NodeKind::file, is_executable, std::const_pointer_cast<Reading>(reading)};
}

void PackedTree::add_link(const std::string &name, const std::string &target) {
  make(name) = {NodeKind::link, false, std::make_shared<std::string>(target)};
}

void PackedTree::add_hard_link(const std::string &name, const std::string &other) {
  if (const Node *same = find('/' + other); same == nullptr) {
    add_link(name, '/' + other); // it may be in a lower layer
  } else if (same->kind != NodeKind::folder) {
    const Node copy = *same;
    make(name) = copy;
  }
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by limits::folders_in_path
void PackedTree::lay_over(Node &lower, const Node &upper) {
  constexpr std::string_view whiteout = ".wh.";
  if (upper.kind != NodeKind::folder) {
    lower = upper;
    return;
  }
  if (lower.kind != NodeKind::folder || upper.children().count(".wh..wh..opq") != 0) {
    // A folder with only files and no whiteout is shared, until a later layer changes it.
    const bool is_plain =
        std::none_of(upper.children().begin(), upper.children().end(), [&](const auto &child) {
          return child.second.kind == NodeKind::folder || starts_with(child.first, whiteout);
        });
    lower = is_plain ? upper : folder_node();
    if (is_plain) {
      return;
    }
  } else if (lower.contents.use_count() > 1) {
    lower.contents = std::make_shared<Nodes>(lower.children());
  }
  // A whiteout hides only what lower layers have.
  for (const auto &[name, child] : upper.children()) {
    if (starts_with(name, whiteout)) {
      lower.children().erase(name.substr(whiteout.size()));
    }
  }
  for (const auto &[name, child] : upper.children()) {
    if (!starts_with(name, whiteout)) {
      lay_over(lower.children()[name], child);
    }
  }
}

void PackedTree::add_layer(const PackedTree &layer) { lay_over(root_, layer.root_); }

const PackedTree::Node *PackedTree::find(std::string_view path) const {
  const Node *node = &root_;
  while (!path.empty()) {
    const std::string_view name = path.substr(1, path.find('/', 1) - 1);
    if (node->kind != NodeKind::folder) {
      return nullptr;
    }
    const auto found = node->children().find(name);
    if (found == node->children().end()) {
      return nullptr;
    }
    node = &found->second;
    path.remove_prefix(name.size() + 1);
  }
  return node;
}

NodeKind PackedTree::kind_at(const std::string &path) const {
  const Node *node = find(path);
  return node == nullptr ? NodeKind::none : node->kind;
}

std::vector<TreeEntry> PackedTree::list(const std::string &folder) const {
  std::vector<TreeEntry> entries;
  if (const Node *node = find(folder); node != nullptr && node->kind == NodeKind::folder) {
    for (const auto &[name, child] : node->children()) {
      entries.push_back({name, child.kind});
    }
  }
  return entries;
}

bool PackedTree::is_executable(const std::string &file) const {
  const Node *node = find(file);
  return node != nullptr && node->is_executable;
}

std::shared_ptr<const Reading> PackedTree::read(const std::string &file,
                                                const Wanted & /*wanted*/) const {
  static const auto nothing = std::make_shared<const Reading>();
  const Node *node = find(file);
  return node != nullptr && node->kind == NodeKind::file && node->contents
             ? std::static_pointer_cast<const Reading>(node->contents)
             : nothing;
}

std::string PackedTree::link_target(const std::string &link) const {
  return *static_cast<const std::string *>(find(link)->contents.get());
}

} // namespace gencode
