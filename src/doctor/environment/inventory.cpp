#include "doctor/environment/inventory.hpp"

#include "tree/places.hpp"
#include "tree/walk.hpp"

#include <utility>

namespace gencode {
namespace {

bool is_torch_version(const std::string &path) { return ends_with(path, "/torch/version.py"); }

bool is_ignored(LibraryRole role) {
  return role == LibraryRole::tool || role == LibraryRole::driver;
}

class InventoryScanner {
public:
  InventoryScanner(const Tree &tree, const std::optional<Python> &python)
      : tree_(tree), has_python_(python.has_value()), walk_(tree) {
    result_.python = python.value_or(Python());
    walk_.enters = [this](const std::string &folder) { return enters(folder); };
    walk_.on_file = [this](const std::string &path, const std::string &real) { add(path, real); };
    walk_.on_other_name = [this](const std::string &path, const std::string &real) {
      if (has_loadable_name(path) || starts_with(base_name(path), "ptxas")) {
        add_name(path, real);
      }
    };
    walk_.on_problem = [this](const std::string &path, const std::string &why) {
      result_.unsearched.push_back({path, why});
    };
  }

  Inventory run(const std::optional<std::string> &folder) {
    if (folder) {
      visit(*folder);
    }
    for (const std::string &site : result_.python.sites) {
      is_in_project_ = !ends_with(site, "-packages");
      visit(site);
    }
    read_records();
    is_in_project_ = true;
    for (const InstalledFile &path_file : std::vector<InstalledFile>(path_files_)) {
      add_editable(path_file);
    }
    result_.files = those_in(result_.files, [this](const InstalledFile &file) {
      return hidden_.count(file.record) == 0 &&
             !is_for_other_python(file.path, result_.python.version);
    });
    return std::move(result_);
  }

private:
  void visit(const std::string &root) {
    root_ = is_one_of(base_name(root), {"site-packages", "dist-packages"}) ? folder_of(root) : root;
    walk_.visit(root);
  }

  bool enters(const std::string &folder) {
    const std::string name = base_name(folder);
    const Python &python = result_.python;
    if (has_python_ && tree_.is_file_system && ends_with(name, "-packages") &&
        !any_in(python.sites, [&](const std::string &site) { return lies_in(folder, site); })) {
      result_.other_sites.push_back(folder);
      return false;
    }
    // Python loads nothing from a project's build folder, unless a hook names it.
    if (is_one_of(name, {"__pycache__", ".git", ".cache", "include"}) ||
        (is_in_project_ && name == "build") || is_one_of(folder, {"/proc", "/sys", "/dev"}) ||
        is_ignored(role_of_package(name)) || is_for_other_python(folder, python.version) ||
        (name == "pkgs" && is_prefix(tree_, folder_of(folder)))) {
      return false;
    }
    if (folder != python.prefix && is_prefix(tree_, folder)) {
      append(result_.inner_prefixes, is_in_project_ ? Words() : Words{folder});
      return false;
    }
    return true;
  }

  void add_name(const std::string &path, const std::string &real) {
    result_.names.emplace(lower(base_name(path)), std::pair(path, real));
  }

  void add(const std::string &path, const std::string &real) {
    const std::string name = base_name(path);
    if (is_package_record(path)) {
      // The records of the packages that a package vendors count for nothing.
      if (!contains_any(folder_of(folder_of(path.substr(root_.size()))),
                        {"site-packages/", "dist-packages/", "/_vendor"})) {
        record_paths_.push_back(path);
      }
    } else if (is_path_file(path)) {
      path_files_.push_back({path, no_package});
    } else if (is_torch_version(path)) {
      result_.torch_versions.push_back(path);
    } else if (name == "base_library.zip") {
      result_.is_frozen = true;
    } else if (has_loadable_name(name) ||
               (!is_in_project_ && may_be_program(name) && tree_.is_executable(real))) {
      if (!is_ignored(role_of_library(name))) {
        result_.files.push_back({real, owner_});
        add_name(path, real);
      }
    } else if (is_archive_name(name) || ends_with(name, ".sif")) {
      result_.archives.push_back(path);
    }
  }

  // The place of <site> in Python's path.
  [[nodiscard]] Size rank_of(const std::string &site) const {
    const Words &sites = result_.python.sites;
    return std::find(sites.begin(), sites.end(), site) - sites.begin();
  }

  // conda writes pip's records too, and one package may list a link to another's file. So conda's
  // word on where a file really is comes first; but what pip has put over that is pip's.
  void read_records() {
    std::stable_partition(record_paths_.begin(), record_paths_.end(),
                          [](const std::string &path) { return ends_with(path, ".json"); });
    std::set<std::string, std::less<>> wanted = {"RECORD"};
    for (const auto *files : {&result_.files, &path_files_}) {
      for (const InstalledFile &file : *files) {
        wanted.insert(base_name(file.path));
      }
    }
    for (const std::string &path : record_paths_) {
      const std::string error = attempt([&] {
        const auto owner = owners_.find(path);
        const Size conda = owner == owners_.end() ? no_package : owner->second;
        add_record(read_record(tree_, path,
                               [&](std::string_view name) { return wanted.count(name) != 0; }),
                   conda);
      });
      if (!error.empty()) {
        result_.unsearched.push_back({path, error});
      }
    }
    for (auto *files : {&result_.files, &path_files_}) {
      for (InstalledFile &file : *files) {
        const auto owner = owners_.find(file.path);
        file.record = owner == owners_.end() ? no_package : owner->second;
      }
    }
  }

  // <conda> is the package that has brought this <record> of pip's, if any has.
  void add_record(PackageRecord record, Size conda) {
    const std::string name = plain_name(record.package.name);
    if (conda != no_package) {
      result_.record_named.emplace(name, conda);
      result_.records[conda].package.site = record.package.site;
      return;
    }
    const Size index = result_.records.size();
    const auto [named, is_new] = result_.record_named.emplace(name, index);
    if (!is_new) {
      // Of one name in two sites, Python imports the first.
      const Size own = rank_of(record.package.site);
      const std::string &other_site = result_.records[named->second].package.site;
      const Size other = other_site.empty() ? own : rank_of(other_site);
      if (own != other) {
        hidden_.insert(own < other ? named->second : index);
      }
      named->second = own <= other ? index : named->second;
    }
    for (const std::string &file : std::exchange(record.files, {})) {
      owners_[file] = index;
    }
    result_.records.push_back(std::move(record));
  }

  void add_editable(const InstalledFile &path_file) {
    // (setuptools names the folders of its .egg-link files in that one too.)
    if (base_name(path_file.path) == "easy-install.pth") {
      return;
    }
    for (const std::string &folder : folders_named_in(tree_, path_file.path)) {
      owner_ = path_file.record;
      if (ends_with(path_file.path, ".egg-link")) {
        owner_ = result_.records.size();
        PackageRecord &record = result_.records.emplace_back();
        record.notes_requests = record.has_metadata = false;
        Package &package = record.package =
            Package::named(plain_name(to_text(to_path(path_file.path).stem())), "", Installer::pip);
        package.source = folder;
        package.is_editable = package.is_local_build = true;
      }
      // The project may have been walked already, as a part of the folder that was named.
      for (InstalledFile &file : result_.files) {
        file.record =
            file.record == no_package && lies_in(file.path, folder) ? owner_ : file.record;
      }
      visit(folder);
    }
  }

  const Tree &tree_;
  bool has_python_;
  Inventory result_;
  Walk walk_;
  std::string root_; // what lies above it must not matter
  Words record_paths_;
  std::vector<InstalledFile> path_files_;
  std::unordered_map<std::string, Size> owners_;
  std::set<Size> hidden_;
  Size owner_ = no_package; // of the project that is being walked
  bool is_in_project_ = false;
};

} // namespace

Inventory take_inventory(const Tree &tree, const std::optional<std::string> &folder,
                         const std::optional<Python> &python) {
  return InventoryScanner(tree, python).run(folder);
}

void want_inventory(const std::string &path, Wanted &wanted) {
  wanted.text = is_path_file(path) || is_torch_version(path) || ends_with(path, "/pyvenv.cfg") ||
                starts_with(path, "/etc/ld.so.conf") || path == "/etc/passwd";
  want_record(path, wanted);
}

} // namespace gencode
