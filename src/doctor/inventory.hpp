// What is installed in some folders: the files that a program could load, and whose they are.
#pragma once

#include "files/reading.hpp"

namespace gencode::doctor {

enum class Installer { none, pip, uv, conda };

struct Package {
  std::string name;
  std::string version;
  Installer installer = Installer::none;
  fs::path record;    // its file in conda-meta, or its RECORD
  std::string source; // the folder or URL that it was built from, where that is recorded
  bool is_editable = false;
  bool is_local_build = false; // its wheel was not made for an index
};

struct InstalledFile {
  fs::path path;
  fs::path real;
  const Package *package = nullptr;
};

struct Inventory {
  std::list<Package> packages;
  std::vector<InstalledFile> files;
  std::vector<Problem> unsearched;
  Words notes;

  // The first package with one of these <names>, or null.
  [[nodiscard]] const Package *find(std::initializer_list<std::string_view> names) const;
};

Inventory take_inventory(const Words &folders);

} // namespace gencode::doctor
