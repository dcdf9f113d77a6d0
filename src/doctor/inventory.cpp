#include "doctor/inventory.hpp"

#include "doctor/records.hpp"
#include "files/places.hpp"

#include <unordered_map>
#include <unordered_set>

namespace gencode::doctor {
namespace {

bool is_environment_root(const fs::path &folder) {
  return path_exists(folder / "conda-meta") || path_exists(folder / "pyvenv.cfg");
}

class Stocktaker {
public:
  Stocktaker() {
    walk_.follows_links = true;
    walk_.enters = [this](const fs::path &folder) { return enters(folder); };
    walk_.on_file = [this](const fs::path &file, const fs::path &real) { add(file, real); };
    walk_.on_problem = [this](const fs::path &place, const std::string &why) {
      result_.unsearched.push_back({to_text(place), why + '.'});
    };
  }

  Inventory run(const Words &folders) {
    for (const std::string &folder : folders) {
      const fs::path root = real_path(to_path(folder));
      walk_.visit(root);
      note_system_packages(root);
    }
    find_owners();
    is_in_project_ = true;
    for (const InstalledFile &pointer : std::vector<InstalledFile>(pointers_)) {
      add_editable(pointer);
    }
    return std::move(result_);
  }

private:
  [[nodiscard]] bool enters(const fs::path &folder) const {
    const std::string name = to_text(folder.filename());
    if (is_one_of(name, {"__pycache__", ".git", "include", "stubs"})) {
      return false;
    }
    // conda's first environment holds the others, and its downloads.
    if (is_one_of(name, {"envs", "pkgs"}) && path_exists(folder.parent_path() / "conda-meta")) {
      return false;
    }
    // Python loads nothing from a project's build folder.
    return !is_in_project_ || (name != "build" && !is_environment_root(folder));
  }

  void add(const fs::path &file, const fs::path &real) {
    const std::string path = to_text(file);
    if (ends_with(path, ".dist-info/RECORD") ||
        (ends_with(path, ".json") && file.parent_path().filename() == "conda-meta")) {
      // (Those of the packages that a package vendors count for nothing.)
      if (!is_in_project_ && !contains(path, "/_vendor/")) {
        result_.packages.push_back(package_of(file));
      }
    } else if (((ends_with(path, ".pth") || ends_with(path, ".egg-link")) &&
                ends_with(to_text(file.parent_path()), "-packages")) ||
               (ends_with(path, "_finder.py") && contains(path, "/__editable__"))) {
      pointers_.push_back({file, real, nullptr});
    } else if (is_in_project_ ? is_library_name(path)
                              : looks_loadable(file) || ends_with(path, "/torch/version.py")) {
      result_.files.push_back({file, real, owner_});
    }
  }

  void note_system_packages(const fs::path &root) {
    if (path_exists(root / "pyvenv.cfg") &&
        contains(read_text(root / "pyvenv.cfg"), "include-system-site-packages = true")) {
      result_.notes.push_back(to_text(root) +
                              " also sees the packages of the Python that made it. " +
                              "To judge those, name their folder.");
    }
  }

  // conda writes pip's records too, and one package may list a link to another's file. So conda's
  // word on where a file really is comes first.
  void find_owners() {
    std::unordered_set<std::string> names;
    for (const auto *files : {&result_.files, &pointers_}) {
      for (const InstalledFile &file : *files) {
        names.insert({to_text(file.path.filename()), to_text(file.real.filename())});
      }
    }
    std::unordered_map<std::string, const Package *> owners;
    for (const Package &package : result_.packages) {
      const auto take = [&](const fs::path &path) {
        const Package *&owner = owners[to_text(path)];
        const bool is_conda_record = package.record.filename() != "RECORD";
        // (What pip has put over conda's file is pip's.)
        if (owner == nullptr || (owner->installer == Installer::conda &&
                                 (is_conda_record || package.installer != Installer::conda))) {
          owner = &package;
        }
      };
      try {
        for_each_listed(
            package, [&](std::string_view name) { return names.count(std::string(name)) != 0; },
            take);
      } catch (const std::exception &) {
        result_.unsearched.push_back({to_text(package.record), "cannot be read."});
      }
    }
    for (auto *files : {&result_.files, &pointers_}) {
      for (InstalledFile &file : *files) {
        const Package *real_owner = owners[to_text(file.real)];
        file.package = real_owner != nullptr ? real_owner : owners[to_text(file.path)];
      }
    }
  }

  void add_editable(const InstalledFile &pointer) {
    for (const fs::path &folder : folders_named_in(pointer.path)) {
      owner_ = pointer.package;
      if (pointer.path.extension() == ".egg-link") {
        owner_ =
            &result_.packages.emplace_back(Package{to_text(pointer.path.stem()), "", Installer::pip,
                                                   pointer.path, to_text(folder), true, true});
      }
      // (setuptools names those folders in easy-install.pth too.)
      if (pointer.path.filename() != "easy-install.pth") {
        walk_.visit(folder);
      }
    }
  }

  Inventory result_;
  Walk walk_;
  std::vector<InstalledFile> pointers_; // to the folders of editable installs
  const Package *owner_ = nullptr;      // of the project that is being walked
  bool is_in_project_ = false;
};

} // namespace

const Package *Inventory::find(std::initializer_list<std::string_view> names) const {
  for (const Package &package : packages) {
    if (is_one_of(package.name, names)) {
      return &package;
    }
  }
  return nullptr;
}

Inventory take_inventory(const Words &folders) { return Stocktaker().run(folders); }

} // namespace gencode::doctor
