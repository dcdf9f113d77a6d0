#include "doctor/records.hpp"

#include <algorithm>
#include <charconv>

namespace gencode::doctor {
namespace {

std::string text_if_there(const fs::path &path) { return path_exists(path) ? read_text(path) : ""; }

// file:///a%20b gives /a b.
std::string path_of_url(std::string_view url) {
  constexpr int hexadecimal = 16;
  url.remove_prefix(std::string_view("file://").size());
  url.remove_prefix(url.substr(0, 3).find(':') == 2 ? 1 : 0);
  std::string path;
  for (Size at = 0; at < url.size(); ++at) {
    unsigned char byte = url[at];
    if (byte == '%' && at + 2 < url.size()) {
      std::from_chars(&url[at + 1], &url[at + 2] + 1, byte, hexadecimal);
      at += 2;
    }
    path += static_cast<char>(byte);
  }
  return path;
}

void read_direct_url(const std::string &text, Package &package) {
  const Words words = split(text, "\"");
  const auto value_of = [&](const char *key) {
    const auto found = std::find(words.begin(), words.end(), key);
    return words.end() - found > 2 ? found[2] : "";
  };
  const std::string url = value_of("url");
  if (contains(text, "\"dir_info\"") && starts_with(url, "file://")) {
    package.source = path_of_url(url);
  } else if (contains(text, "\"vcs_info\"")) {
    const std::string commit = value_of("commit_id");
    package.source = value_of("vcs") + '+' + url + (commit.empty() ? "" : '@' + commit);
  }
  package.is_editable = contains_any(text, {"\"editable\": true", "\"editable\":true"});
}

// The first cell of a line of CSV.
std::string first_cell(std::string_view line) {
  if (!starts_with(line, "\"")) {
    return std::string(line.substr(0, line.find(',')));
  }
  std::string cell;
  for (Size at = 1; at < line.size() && (line[at] != '"' || line.substr(++at, 1) == "\""); ++at) {
    cell += line[at];
  }
  return cell;
}

} // namespace

Package package_of(const fs::path &record) {
  Package package;
  package.record = record;
  if (record.filename() != "RECORD") {
    // <name>-<version>-<build>.json, where only the name may hold a dash.
    std::string name = to_text(record.stem());
    name.resize(std::min(name.size(), name.rfind('-')));
    package.version = name.substr(name.rfind('-') + 1);
    package.name = name.substr(0, name.rfind('-'));
    package.installer = Installer::conda;
    return package;
  }
  const fs::path folder = record.parent_path();
  const std::string name = to_text(folder.stem());
  package.name = lower(name.substr(0, name.find('-')));
  std::replace(package.name.begin(), package.name.end(), '_', '-');
  package.version = name.substr(name.find('-') + 1);
  const std::string installer(trim(text_if_there(folder / "INSTALLER")));
  package.installer = installer == "uv" ? Installer::uv : Installer::pip;
  package.installer = installer == "conda" ? Installer::conda : package.installer;
  read_direct_url(text_if_there(folder / "direct_url.json"), package);
  package.is_local_build =
      !package.source.empty() || contains(text_if_there(folder / "WHEEL"), "-linux_");
  return package;
}

void for_each_listed(const Package &package, const std::function<bool(std::string_view)> &is_wanted,
                     const std::function<void(const fs::path &)> &take) {
  const std::string whole = read_text(package.record);
  const bool is_csv = package.record.filename() == "RECORD";
  const fs::path root = package.record.parent_path().parent_path();
  std::string_view text = whole;
  if (!is_csv) {
    text.remove_prefix(std::min(text.size(), text.find("\"files\"")));
    text = text.substr(0, text.find("\"paths_data\""));
  }
  // Of JSON, what lies between two quotes is tried, whether it is in a string or not.
  for (Size at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.size(), text.find(is_csv ? '\n' : '"', at));
    const std::string_view piece = text.substr(at, end - at);
    std::string path = is_csv ? first_cell(piece) : std::string(piece);
    std::replace(path.begin(), path.end(), '\\', '/');
    if (is_wanted(std::string_view(path).substr(path.rfind('/') + 1))) {
      take((root / to_path(path)).lexically_normal());
    }
  }
}

std::vector<fs::path> folders_named_in(const fs::path &file) {
  std::vector<fs::path> folders;
  std::string text = read_text(file);
  const bool is_finder = file.extension() == ".py";
  if (is_finder) {
    text.erase(0, text.find("\nMAPPING"));
    text.resize(std::min(text.size(), text.find('}')));
  }
  for (const std::string &piece : split(text, is_finder ? "'\"" : "\r\n")) {
    const fs::path path = to_path(std::string(trim(piece)));
    // (A finder names a lone module without its ending.)
    for (const fs::path &folder : {path, is_finder ? path.parent_path() : path}) {
      if (std::error_code ignored; (path.is_absolute() || !is_finder) && piece != "." &&
                                   fs::is_directory(file.parent_path() / folder, ignored)) {
        folders.push_back(real_path(file.parent_path() / folder));
        break;
      }
    }
  }
  return folders;
}

} // namespace gencode::doctor
