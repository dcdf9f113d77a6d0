// A tree of files: this machine's, an unpacked root file system, an archive or a container image.
//
// A path is absolute within its tree, has forward slashes, and is "" for the root.
#pragma once

#include "tree/reading.hpp"

#include <optional>

namespace gencode {

std::string base_name(std::string_view path);
std::string folder_of(std::string_view path);
// <other> if that is absolute, or else where it leads from <folder>.
std::string path_from(const std::string &folder, std::string_view other);
// Whether <path> is <folder>, or lies in it.
bool lies_in(std::string_view path, std::string_view folder);

enum class NodeKind : char { none, folder, file, link, closed };

struct TreeEntry {
  std::string name;
  NodeKind kind = NodeKind::none;
};

class Tree {
public:
  virtual ~Tree() = default;

  // It is all that a process sees, so what is not in it is not there.
  bool is_file_system = false;
  // What an image sets for its processes.
  std::map<std::string, std::string> variables;
  std::string user;
  bool has_other_platform = false; // the image has a tree for another CPU too

  // These four take a path that leads through no link.
  [[nodiscard]] virtual NodeKind kind_at(const std::string &path) const = 0;
  // By name. Throws Unreadable.
  [[nodiscard]] virtual std::vector<TreeEntry> list(const std::string &folder) const = 0;
  [[nodiscard]] virtual bool is_executable(const std::string &file) const = 0;
  // Never null.
  [[nodiscard]] virtual std::shared_ptr<const Reading> read(const std::string &file,
                                                            const Wanted &wanted) const = 0;
  // Empty for what lies in an archive.
  [[nodiscard]] virtual fs::path on_disk(const std::string & /*path*/) const { return {}; }

  // Where <path> really is, if it leads to something. No link leads out of the tree.
  [[nodiscard]] virtual std::optional<std::string> resolve(const std::string &path) const;
  [[nodiscard]] bool has(const std::string &path) const { return resolve(path).has_value(); }
  [[nodiscard]] bool has(const std::string &path, NodeKind kind) const;
  // These two give nothing for what is missing or cannot be read.
  [[nodiscard]] std::string text(const std::string &path) const;
  [[nodiscard]] Words names_in(const std::string &folder) const;

private:
  [[nodiscard]] virtual std::string link_target(const std::string &link) const = 0;
};

class DiskTree : public Tree {
public:
  // Without a <root>, it is this machine's.
  explicit DiskTree(std::string root = "") : root_(std::move(root)) {}

  [[nodiscard]] NodeKind kind_at(const std::string &path) const override;
  [[nodiscard]] std::vector<TreeEntry> list(const std::string &folder) const override;
  [[nodiscard]] bool is_executable(const std::string &file) const override;
  [[nodiscard]] std::shared_ptr<const Reading> read(const std::string &file,
                                                    const Wanted &wanted) const override;
  [[nodiscard]] fs::path on_disk(const std::string &path) const override;
  [[nodiscard]] std::optional<std::string> resolve(const std::string &path) const override;

private:
  [[nodiscard]] std::string link_target(const std::string &link) const override;

  std::string root_;
};

} // namespace gencode
