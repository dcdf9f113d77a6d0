// Walks the folders of a tree.
#pragma once

#include "tree/tree.hpp"

#include <unordered_set>

namespace gencode {

// Visits each file under a folder once, by name, and then what only links lead to.
class Walk {
public:
  using Visitor = std::function<void(const std::string &, const std::string &)>;

  explicit Walk(const Tree &tree) : tree_(tree) {}

  bool follows_links = true;
  std::function<bool(const std::string &)> enters = [](const std::string &) { return true; };
  // These two get a path as it was reached, and where it really is.
  Visitor on_file;
  Visitor on_other_name = [](auto &, auto &) {}; // of a file that has been visited
  // Gets what could not be looked into, and a Problem's message.
  Visitor on_problem = [](auto &, auto &) {};
  std::function<void(const std::string &)> on_broken_link = [](auto &) {};

  // Leaves out what an earlier call has visited.
  void visit(const std::string &root);

private:
  struct Stop {
    std::string path;
    std::string real;
    NodeKind kind = NodeKind::folder;
  };

  void descend(Stop start, std::vector<Stop> &links);
  [[nodiscard]] bool was_seen(const Stop &place) const;

  const Tree &tree_;
  // A file has been seen if its folder has, so most need no entry.
  std::unordered_set<std::string> seen_;
};

} // namespace gencode
