// The tree of an archive or an image, in memory: its names, and what was read of its files.
#pragma once

#include "tree/tree.hpp"

namespace gencode {

class PackedTree : public Tree {
public:
  // What comes later takes the place of what was there. These throw Unreadable past a cap.
  void add_folder(const std::string &name);
  void add_file(const std::string &name, bool is_executable,
                const std::shared_ptr<const Reading> &reading);
  void add_link(const std::string &name, const std::string &target);
  void add_hard_link(const std::string &name, const std::string &other);
  // Lays the <layer> of an image over this, and applies its whiteouts.
  void add_layer(const PackedTree &layer);

  [[nodiscard]] NodeKind kind_at(const std::string &path) const override;
  [[nodiscard]] std::vector<TreeEntry> list(const std::string &folder) const override;
  [[nodiscard]] bool is_executable(const std::string &file) const override;
  [[nodiscard]] std::shared_ptr<const Reading> read(const std::string &file,
                                                    const Wanted &wanted) const override;

private:
  struct Node;
  using Nodes = std::map<std::string, Node, std::less<>>;
  // Layers share what they do not change, so that an image takes little more than they do.
  struct Node {
    NodeKind kind = NodeKind::none;
    bool is_executable = false;
    std::shared_ptr<void> contents; // by its kind: Nodes, a Reading or null, or a link's target

    [[nodiscard]] Nodes &children() const { return *static_cast<Nodes *>(contents.get()); }
  };

  static Node folder_node();
  static void lay_over(Node &lower, const Node &upper);
  [[nodiscard]] const Node *find(std::string_view path) const;
  Node &make(const std::string &name);
  [[nodiscard]] std::string link_target(const std::string &link) const override;

  Node root_ = folder_node();
};

} // namespace gencode
