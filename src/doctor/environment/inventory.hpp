// What is installed in one environment: the files that could be loaded, and whose they are.
#pragma once

#include "doctor/environment/environment.hpp"
#include "tree/archives/place.hpp"
#include <unordered_map>

namespace gencode {

// python.cpp: where a Python looks for its modules. It is not run.

using Variables = std::map<std::string, std::string>;

// The folders of the variable <name>, such as PATH.
Words folders_in(const Variables &variables, const std::string &name);

struct Python {
  std::string prefix;
  std::string program;
  Version version;
  bool is_own_prefix = false; // a venv or conda environment, which holds nothing else
  Words sites;                // in the order of its path, where they really are
};

// Whether <folder> is the root of a venv or a conda environment.
bool is_prefix(const Tree &tree, const std::string &folder);

Python python_in(const Tree &tree, const std::string &prefix, const Variables &variables);
// The first on PATH.
std::optional<Python> python_on_path(const Tree &tree, const Variables &variables);
// The one that <site> belongs to, as far as its path tells.
Python python_of_site(const Tree &tree, const std::string &site);

// Whether <path> is a module, or a folder of modules, for another Python than <version>.
bool is_for_other_python(const std::string &path, Version version);

// Whether <path> may add folders to Python's path: a .pth or .egg-link file, or an editable's hook.
bool is_path_file(const std::string &path);
Words folders_named_in(const Tree &tree, const std::string &path_file);

// records.cpp: the records that conda and pip keep of a package.

struct PackageRecord {
  Package package;
  std::string path; // its file in conda-meta, or its RECORD
  std::string root; // from which its files are listed
  Words files;
  Words requirements;         // by their plain names
  bool has_metadata = true;   // without it, they are not known
  bool notes_requests = true; // its installer says whether the user asked for it
  std::string manifest;       // that its installer goes by, if it has one
  std::string platform;
  Version python;
};

bool is_package_record(const std::string &path);
// What is wanted of <path> as text, if it belongs to a record.
void want_record(const std::string &path, Wanted &wanted);

// Keeps only the files whose base name <is_wanted>. Throws Unreadable.
PackageRecord read_record(const Tree &tree, const std::string &path,
                          const std::function<bool(std::string_view)> &is_wanted);

// In lower case, with dashes for its other marks.
std::string plain_name(std::string_view package_name);

struct CondaHistory {
  std::set<std::string> requested; // plain names
  std::string client;              // that made the last change
};

CondaHistory read_history(const Tree &tree, const std::string &prefix);

// inventory.cpp

struct InstalledFile {
  std::string path; // where it really is
  Size record = no_package;
};

struct Inventory {
  Python python;
  std::vector<PackageRecord> records;
  std::map<std::string, Size> record_named; // by each plain name that it answers to
  std::vector<InstalledFile> files;
  // The path under which each file or link was found, by its base name in lower case.
  std::unordered_multimap<std::string, std::pair<std::string, std::string>> names;
  Words torch_versions; // the files torch/version.py
  Words inner_prefixes; // other environments, which were left out
  Words other_sites;    // of an image, which the Python on its PATH does not have
  Words archives;
  std::vector<Problem> unsearched;
  bool is_frozen = false;
};

// Of the sites of <python>, if there is one, and of <folder>, if there is one.
Inventory take_inventory(const Tree &tree, const std::optional<std::string> &folder,
                         const std::optional<Python> &python);

// Adds what an inventory needs of <path> as text.
void want_inventory(const std::string &path, Wanted &wanted);

// loads.cpp: from what is installed to what is loaded.

struct ReadSettings {
  const Facts &facts;
  ReadOptions whole;   // for most files
  ReadOptions headers; // for NVIDIA's and PyTorch's, which choose their kernels
  const Watched *watched = nullptr;

  [[nodiscard]] const ReadOptions &options_for(const std::string &path) const {
    return role_of_library(base_name(path)) != LibraryRole::unknown ? headers : whole;
  }
};

// Fills in the packages, libraries and compilers of <environment>, which has its variables.
void follow_loads(const Place &place, const Inventory &inventory, const ReadSettings &settings,
                  Environment &environment);

// Gives each library of <environment> its name, and its choice: copies of a library for several
// CUDAs or archs are alternatives. Their paths are still those of the tree, in which the user has
// named <folder>.
void tell_choices_apart(const std::string &folder, Environment &environment);

// compilers.cpp: the compilers that packages use at run time. None of them is run.

Mentions mentions_of(const Tree &tree, const std::string &real);
bool is_nvrtc(const std::string &path);
Version nvrtc_version(const Tree &tree, const std::string &real);
// The first on PATH, those that are installed, and those that <variables> name. They have no
// package yet.
std::vector<Compiler> find_ptxas(const Place &place, const Inventory &inventory,
                                 const Variables &variables);

} // namespace gencode
