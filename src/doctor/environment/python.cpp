#include "doctor/environment/inventory.hpp"

namespace gencode {
namespace {

std::string with_slashes(std::string_view path) { return replaced(path, "\\", "/"); }

std::string value_in(const Variables &variables, const std::string &name) {
  const auto found = variables.find(name);
  return found == variables.end() ? "" : found->second;
}

Variables venv_settings(const Tree &tree, const std::string &prefix) {
  Variables settings;
  for (const std::string &line : split(tree.text(prefix + "/pyvenv.cfg"), "\r\n")) {
    const Size equals = line.find('=');
    settings[lower(trim(line.substr(0, equals)))] = trim(line.substr(equals + 1));
  }
  return settings;
}

// 3.12 from python3.12, or from python3.13t.
Version version_in_name(const std::string &name) {
  constexpr std::string_view start = "python";
  return starts_with(name, start) && contains(name, ".") ? Version::parse(name.substr(start.size()))
                                                         : Version();
}

Version installed_version(const Tree &tree, const std::string &prefix) {
  for (const std::string &name : tree.names_in(prefix + "/conda-meta")) {
    if (constexpr std::string_view start = "python-"; starts_with(name, "python-3.")) {
      return Version::parse(name.substr(start.size()));
    }
  }
  Version version = version_in_name(base_name(tree.resolve(prefix + "/bin/python3").value_or("")));
  for (const std::string &name : version.is_known() ? Words() : tree.names_in(prefix + "/lib")) {
    version = std::max(version, version_in_name(name));
  }
  return version;
}

void add_site(const Tree &tree, const std::string &folder, Words &sites) {
  if (tree.has(folder, NodeKind::folder)) {
    add_once(sites, tree.resolve(folder).value_or(""));
  }
}

void add_sites_under(const Tree &tree, const std::string &prefix, Version version, Words &sites) {
  const std::string python = "/python" + version.str();
  // Debian has names and places of its own.
  for (const std::string &start : {prefix + "/local", prefix}) {
    for (const std::string &folder : {"/lib" + python, "/lib64" + python, "/lib" + python + 't',
                                      std::string("/lib/python3"), std::string("/Lib")}) {
      add_site(tree, start + folder + "/site-packages", sites);
      add_site(tree, start + folder + "/dist-packages", sites);
    }
  }
}

void add_user_site(const Tree &tree, Version version, const Variables &variables, Words &sites) {
  if (!value_in(variables, "PYTHONNOUSERSITE").empty()) {
    return;
  }
  const std::string given = with_slashes(value_in(variables, "PYTHONUSERBASE"));
  const std::string home = value_in(variables, "HOME");
  const std::string data = with_slashes(value_in(variables, "APPDATA"));
  if (!given.empty() || !home.empty()) {
    add_site(tree,
             (given.empty() ? home + "/.local" : given) + "/lib/python" + version.str() +
                 "/site-packages",
             sites);
  }
  if (!data.empty()) {
    add_site(tree,
             (given.empty() ? data + "/Python" : given) + "/Python" +
                 replaced(version.str(), ".", "") + "/site-packages",
             sites);
  }
}

std::string program_in(const Tree &tree, const std::string &prefix) {
  for (const char *name : {"/Scripts/python.exe", "/python.exe", "/bin/python", "/bin/python3"}) {
    // (That of a venv which has been moved is a link to nothing.)
    if (tree.has(prefix + name) || tree.kind_at(prefix + name) == NodeKind::link) {
      return prefix + name;
    }
  }
  return prefix + (tree.has(prefix + "/Lib/site-packages") ? "/Scripts/python.exe" : "/bin/python");
}

Python python_with(const Tree &tree, const std::string &prefix, Version version,
                   const Variables &variables) {
  const Variables settings = venv_settings(tree, prefix);
  Python python{prefix, program_in(tree, prefix), version, is_prefix(tree, prefix), {}};
  for (const char *key : {"version", "version_info"}) {
    python.version = std::max(python.version, Version::parse(value_in(settings, key)));
  }
  python.version = python.version.is_known() ? python.version : installed_version(tree, prefix);
  for (const std::string &folder : folders_in(variables, "PYTHONPATH")) {
    add_site(tree, folder, python.sites);
  }
  if (tree.has(prefix + "/pyvenv.cfg")) {
    add_sites_under(tree, prefix, python.version, python.sites);
    if (lower(value_in(settings, "include-system-site-packages")) != "true") {
      return python;
    }
  }
  add_user_site(tree, python.version, variables, python.sites);
  const std::string home = with_slashes(value_in(settings, "home"));
  const std::string base = base_name(home) == "bin" ? folder_of(home) : home;
  add_sites_under(tree, home.empty() ? prefix : base, python.version, python.sites);
  return python;
}

} // namespace

Words folders_in(const Variables &variables, const std::string &name) {
  const std::string value = value_in(variables, name);
  const bool is_windows =
      contains(value, ";") || (value.find(':') == 1 && std::isalpha(value[0]) != 0);
  return is_windows ? split(with_slashes(value), ";") : split(value, ":");
}

bool is_prefix(const Tree &tree, const std::string &folder) {
  return tree.kind_at(folder + "/pyvenv.cfg") == NodeKind::file ||
         tree.kind_at(folder + "/conda-meta") == NodeKind::folder;
}

Python python_in(const Tree &tree, const std::string &prefix, const Variables &variables) {
  return python_with(tree, prefix, {}, variables);
}

std::optional<Python> python_on_path(const Tree &tree, const Variables &variables) {
  for (const std::string &entry : folders_in(variables, "PATH")) {
    const std::string folder = tree.resolve(entry).value_or(entry);
    for (const char *name : {"/python", "/python3", "/python.exe"}) {
      const std::optional<std::string> real = tree.resolve(folder + name);
      if (!real || tree.kind_at(*real) != NodeKind::file) {
        continue;
      }
      // A venv's is a link to its base, and knows the venv by where the link is.
      const std::string own = is_prefix(tree, folder_of(folder)) ? folder : folder_of(*real);
      const bool is_inner = is_one_of(base_name(own), {"bin", "Scripts"});
      Python python = python_with(tree, is_inner ? folder_of(own) : own,
                                  version_in_name(base_name(*real)), variables);
      python.program = folder + name;
      return python;
    }
  }
  return std::nullopt;
}

Python python_of_site(const Tree &tree, const std::string &site) {
  Python python;
  const std::string library = folder_of(site);
  python.version = version_in_name(base_name(library));
  if (python.version.is_known() || base_name(library) == "Lib") {
    python.prefix = folder_of(python.version.is_known() ? folder_of(library) : library);
    python.program = program_in(tree, python.prefix);
  }
  return python;
}

bool is_for_other_python(const std::string &path, Version version) {
  const std::string name = base_name(path);
  if (!version.is_known()) {
    return false;
  }
  if (ends_with(name, "-packages")) {
    const Version own = version_in_name(base_name(folder_of(path)));
    return own.is_known() && own.str() != version.str();
  }
  const auto is_other = [&](const std::string &mark) {
    const Size at = name.find(mark + '3');
    return at != std::string::npos &&
           std::to_string(leading_number(name.substr(at + mark.size()))) !=
               replaced(version.str(), ".", "");
  };
  return is_other(".cpython-") || is_other(".cp");
}

bool is_path_file(const std::string &path) {
  const std::string name = base_name(path);
  return ends_with(folder_of(path), "-packages") &&
         (ends_with(name, ".pth") || ends_with(name, ".egg-link") ||
          matches_glob(name, "__editable__*_finder.py") ||
          matches_glob(name, "_*_editable_loader.py"));
}

Words folders_named_in(const Tree &tree, const std::string &path_file) {
  const bool is_hook = ends_with(path_file, ".py");
  Words folders;
  for (const std::string &line : split(tree.text(path_file), "\r\n")) {
    // setuptools maps modules to their folders, and meson-python names its build folder.
    const bool names_folders = starts_with(line, "MAPPING") || starts_with(line, "install(") ||
                               (ends_with(path_file, "_loader.py") && starts_with(trim(line), "'"));
    for (const std::string &piece : !is_hook        ? Words{std::string(trim(line))}
                                    : names_folders ? split(line, "'\"")
                                                    : Words()) {
      const std::string plain = replaced(with_slashes(piece), "//", "/");
      const std::string path = path_from(folder_of(path_file), plain);
      if (plain == "." || plain.empty() || (is_hook && path != plain)) {
        continue;
      }
      // (A lone module is named without its ending.)
      add_site(tree, is_hook && !tree.has(path) ? folder_of(path) : path, folders);
    }
  }
  return folders;
}

} // namespace gencode
