#include "tree/reading.hpp"

#include "binary/reader/limits.hpp"
#include "tree/tree.hpp"

namespace gencode {

void Reading::require_whole() const {
  if (!error.empty()) {
    throw Unreadable(error.substr(0, error.size() - 1));
  }
}

std::string attempt(const std::function<void()> &action) {
  try {
    action();
    return "";
  } catch (const Unreadable &problem) {
    return problem.what() + std::string(".");
  } catch (const std::exception &problem) {
    return std::string("cannot be read: ") + problem.what() + '.';
  }
}

Reading read_file(const View &file, const std::string &name, const Wanted &wanted,
                  const fs::path &folder) {
  Reading reading;
  reading.size = file.size();
  reading.error = attempt([&] {
    std::string head = file.first(head_size).string();
    head = is_shell_script(head) ? file.first(script_head_size).string() : head;
    reading.kind = kind_of(head, name);
    if (wanted.text && reading.kind == FileKind::other && file.size() <= limits::text) {
      reading.text = wanted.condense != nullptr ? wanted.condense(file.string()) : file.string();
    }
    if (wanted.mentions) {
      reading.mentions = read_mentions(file);
    }
    if (!wanted.needs_binary() && !wanted.members) {
      return;
    }
    if (reading.kind == FileKind::other || reading.kind == FileKind::bundle) {
      require_as_named(head, name);
      return;
    }
    if (wanted.links) {
      reading.links = read_linkage(file, reading.kind, base_name(name));
    }
    if (wanted.code != nullptr && !is_packed(reading.kind)) {
      Binary binary = read_binary(file, reading.kind, folder, *wanted.code);
      if (!binary.image_bytes.empty() || binary.has_code()) {
        reading.binary = std::make_shared<Binary>(std::move(binary));
      }
    }
  });
  return reading;
}

Binary read_unpacked(const fs::path &path, const ReadOptions &options) {
  const View file = View::open(path);
  const std::string name = to_text(path);
  const FileKind kind = kind_of(file.first(head_size).string(), name);
  Binary binary;
  if (kind != FileKind::other && kind != FileKind::bundle && !is_packed(kind)) {
    binary = read_binary(file, kind, path.parent_path(), options);
  }
  binary.name = name;
  return binary;
}

} // namespace gencode
