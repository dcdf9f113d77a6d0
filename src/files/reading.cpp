#include "files/reading.hpp"

#include "files/walk.hpp"

namespace gencode {
namespace {

void read_file(const fs::path &path, const std::string &name, const ReadOptions &options,
               Reading &reading) {
  reading.attempt(name, [&] {
    const View file = View::open(path);
    const std::string head = file.first(head_size).string();
    const FileKind kind = kind_of(head, name);
    if (kind == FileKind::other) {
      require_as_named(head, name);
    } else if (is_packed(kind)) {
      read_packed(file, name, options, reading);
    } else if (Binary binary = read_binary(file, kind, path.parent_path(), options);
               !binary.image_bytes.empty() || binary.has_code()) {
      binary.name = name;
      reading.binaries.push_back({std::move(binary), false});
    }
  });
}

} // namespace

void Reading::attempt(const std::string &path, const std::function<void()> &action) {
  try {
    action();
  } catch (const Unreadable &problem) {
    errors.push_back({path, problem.what() + std::string(".")});
  } catch (const std::exception &problem) {
    errors.push_back({path, std::string("cannot be read: ") + problem.what() + '.'});
  }
}

void read_path(const fs::path &path, const std::string &name, const ReadOptions &options,
               Reading &reading) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) {
    read_file(path, name, options, reading);
    return;
  }
  const Size root = to_text(path / "").size();
  const std::string folder = name.substr(0, name.find_last_not_of('/') + 1);
  const auto name_of = [&](const fs::path &inner) {
    const std::string whole = to_text(inner);
    return whole.size() <= root ? name : folder + '/' + whole.substr(root);
  };
  Walk walk;
  walk.follows_links = true;
  walk.on_file = [&](const fs::path &file, const fs::path &real) {
    read_file(real, name_of(file), options, reading);
  };
  walk.on_problem = [&](const fs::path &place, const std::string &why) {
    reading.errors.push_back({name_of(place), why + '.'});
  };
  walk.on_broken_link = [&](const fs::path &link) {
    if (is_library_name(to_text(link))) {
      reading.warnings.push_back({name_of(link), "is a link to nothing."});
    }
  };
  walk.visit(path);
}

Binary read_unpacked(const fs::path &path, const ReadOptions &options) {
  const View file = View::open(path);
  const std::string name = to_text(path);
  const FileKind kind = kind_of(file.first(head_size).string(), name);
  Binary binary;
  if (kind != FileKind::other && !is_packed(kind)) {
    binary = read_binary(file, kind, path.parent_path(), options);
  }
  binary.name = name;
  return binary;
}

} // namespace gencode
