#include "doctor/environment/inventory.hpp"

#include "json/json.hpp"

#include <charconv>

namespace gencode {
namespace {

using NameTest = std::function<bool(std::string_view)>;

// The name at the start of a requirement, as pip or conda writes one.
std::string required_name(std::string_view requirement) {
  const Size channel = requirement.find("::");
  requirement = trim(requirement.substr(channel == std::string_view::npos ? 0 : channel + 2));
  return plain_name(requirement.substr(0, requirement.find_first_of(" [(=<>!~;@\"'\\")));
}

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

// PEP 610.
void read_direct_url(const Tree &tree, const Json &origin, Package &package) {
  const std::string url = origin["url"].as_text();
  const std::string inner = origin["subdirectory"].as_text();
  package.is_from_url = !url.empty();
  if (!origin["dir_info"].is_null() && starts_with(url, "file://")) {
    const std::string folder = path_of_url(url) + (inner.empty() ? "" : '/' + inner);
    package.source = tree.has(folder) ? folder : "";
    package.is_editable = origin["dir_info"]["editable"].as_boolean();
    package.keeps_objects = tree.has(folder + "/build");
    return;
  }
  if (const Json vcs = origin["vcs_info"]; !vcs.is_null()) {
    const std::string commit = vcs["commit_id"].as_text();
    package.source = vcs["vcs"].as_text() + '+' + url + (commit.empty() ? "" : '@' + commit);
  } else if (is_archive_name(url) && !ends_with(url, ".whl")) {
    package.source = url;
  }
  package.source += package.source.empty() || inner.empty() ? "" : "#subdirectory=" + inner;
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

void add_listed(std::string path, const NameTest &is_wanted, PackageRecord &record) {
  std::replace(path.begin(), path.end(), '\\', '/');
  if (is_wanted(std::string_view(path).substr(path.rfind('/') + 1))) {
    record.files.push_back(to_text(to_path(path_from(record.root, path)).lexically_normal()));
  }
}

std::string platform_named(const std::string &text) {
  if (contains_any(text, {"win_", "win-"})) {
    return contains(text, "arm64") ? "windows-aarch64" : "windows-x86_64";
  }
  if (contains(text, "linux")) {
    return contains(text, "aarch64") ? "linux-aarch64" : "linux-x86_64";
  }
  return "";
}

// Most of a conda record is the hashes of its files, which are slow to parse.
std::string without_hashes(const std::string &text) {
  const Size start = text.find('{', text.find("\"paths_data\":"));
  const Size end = text.rfind("\"paths_version\":");
  return start < end && end != std::string::npos ? text.substr(0, start + 1) + text.substr(end)
                                                 : text;
}

// What follows the headers is the package's description.
std::string headers_of(const std::string &text) {
  return text.substr(0, std::min(text.find("\n\n"), text.find("\r\n\r\n")));
}

// The values of the lines `<key>: <value>`.
Words header_values(const std::string &text, const std::string &key) {
  Words values;
  for (const std::string &line : split(text, "\r\n")) {
    if (starts_with(line, key + ':')) {
      values.emplace_back(trim(line.substr(key.size() + 1)));
    }
  }
  return values;
}

void read_conda_record(const std::string &text, const NameTest &is_wanted, PackageRecord &record) {
  const Json fields = Json::parse(without_hashes(text));
  if (fields.is_null()) {
    damaged("it is no JSON");
  }
  // <name>-<version>-<build>.json, where only the name may hold a dash.
  std::string name = base_name(record.path);
  const std::string build = name.substr(name.rfind('-') + 1, name.rfind('.') - name.rfind('-') - 1);
  name.resize(std::min(name.size(), name.rfind('-')));
  record.package = Package::named(name.substr(0, name.rfind('-')), name.substr(name.rfind('-') + 1),
                                  Installer::conda);
  record.package.build = build;
  record.package.channel = fields["channel"].as_text();
  // A recipe that writes its CUDA version into the build gets None for the build without.
  record.package.is_labelled =
      contains_any(build, {"cuda", "gpu"}) &&
      !contains_any(lower(build), {"cuda_none", "cudanone", "nocuda", "no_cuda", "nogpu"});
  record.platform = platform_named(fields["subdir"].as_text());
  for (const std::string &requirement : fields["depends"].as_texts()) {
    record.requirements.push_back(required_name(requirement));
  }
  for (std::string &file : fields["files"].as_texts()) {
    add_listed(std::move(file), is_wanted, record);
  }
}

void read_wheel_record(const Tree &tree, const std::string &text, const NameTest &is_wanted,
                       PackageRecord &record) {
  const std::string folder = folder_of(record.path);
  std::string name = base_name(folder);
  name.resize(name.rfind('.'));
  const std::string installer(trim(tree.text(folder + "/INSTALLER")));
  Package &package = record.package =
      Package::named(plain_name(name.substr(0, name.find('-'))), name.substr(name.find('-') + 1),
                     installer == "uv" ? Installer::uv : Installer::pip);
  package.site = record.root;
  record.manifest = starts_with(installer, "Poetry") ? "pyproject.toml"
                    : installer == "uv-pixi"         ? "pixi.toml"
                                                     : "";
  const Json origin = Json::parse(tree.text(folder + "/direct_url.json"));
  read_direct_url(tree, origin, package);
  const std::string tags = join(header_values(tree.text(folder + "/WHEEL"), "Tag"), " ");
  // PyPI takes neither this tag nor a +, but other indexes take both.
  package.is_local_build =
      !package.source.empty() ||
      (contains(tags, "-linux_") && origin.is_null() && !contains(package.version, "+"));
  record.platform = platform_named(tags);
  if (starts_with(tags, "cp3") && !contains(tags, "abi3")) {
    record.python = {3, static_cast<int>(leading_number(tags.substr(3)))};
  }
  const std::string metadata = headers_of(tree.text(folder + "/METADATA"));
  record.has_metadata = !metadata.empty();
  // Which extras were asked for is not recorded, so all count.
  for (const std::string &requirement : header_values(metadata, "Requires-Dist")) {
    record.requirements.push_back(required_name(requirement));
  }
  // (uv calls all that it installs requested.)
  record.notes_requests = installer == "pip";
  package.is_requested = record.notes_requests && tree.has(folder + "/REQUESTED");
  package.is_labelled = contains(package.version, "cu1") || ends_with(package.name, "-gpu") ||
                        matches_glob(package.name, "*-cu1?") ||
                        matches_glob(package.name, "*-cuda1*");
  for (const std::string &line : split(text, "\r\n")) {
    add_listed(first_cell(line), is_wanted, record);
  }
}

} // namespace

bool is_package_record(const std::string &path) {
  return ends_with(path, ".dist-info/RECORD") ||
         (ends_with(path, ".json") && ends_with(folder_of(path), "/conda-meta"));
}

void want_record(const std::string &path, Wanted &wanted) {
  const std::string name = base_name(path);
  if (ends_with(folder_of(path), "/conda-meta")) {
    wanted.text = true;
    wanted.condense = ends_with(name, ".json") ? without_hashes : nullptr;
  } else if (ends_with(folder_of(path), ".dist-info")) {
    wanted.text = is_one_of(name, {"RECORD", "INSTALLER", "WHEEL", "METADATA", "direct_url.json"});
    wanted.condense = name == "METADATA" ? headers_of : nullptr;
  }
}

PackageRecord read_record(const Tree &tree, const std::string &path, const NameTest &is_wanted) {
  PackageRecord record;
  record.path = path;
  record.root = folder_of(folder_of(path));
  Wanted wanted;
  wanted.text = true;
  const std::shared_ptr<const Reading> reading = tree.read(path, wanted);
  reading->require_whole();
  if (ends_with(path, ".json")) {
    read_conda_record(reading->text, is_wanted, record);
  } else {
    read_wheel_record(tree, reading->text, is_wanted, record);
  }
  return record;
}

std::string plain_name(std::string_view package_name) {
  return join(split(lower(package_name), "-_."), "-");
}

CondaHistory read_history(const Tree &tree, const std::string &prefix) {
  CondaHistory history;
  for (const std::string &line : split(tree.text(prefix + "/conda-meta/history"), "\r\n")) {
    if (starts_with(line, "# cmd:")) {
      const Words words = split(line, " /\\.");
      const auto client = std::find_if(words.rbegin(), words.rend(), [&](const std::string &word) {
        return is_one_of(word, {"micromamba", "mamba", "conda"}) &&
               contains_any(line,
                            {word + " create", word + " install", word + " env", word + ".exe"});
      });
      history.client = client == words.rend() ? history.client : *client;
    }
    const Size list = starts_with(line, "# ") ? line.find(" specs: [") : std::string::npos;
    // The list is Python's or JSON's. Only a piece that starts with a quote starts with a name.
    for (const std::string &piece : split(line.substr(std::min(list, line.size())), "[,")) {
      if (const std::string_view spec = trim(piece); spec.find_first_of("\"'") == 0) {
        if (starts_with(line, "# remove")) {
          history.requested.erase(required_name(spec.substr(1)));
        } else {
          history.requested.insert(required_name(spec.substr(1)));
        }
      }
    }
  }
  return history;
}

} // namespace gencode
