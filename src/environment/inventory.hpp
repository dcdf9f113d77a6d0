// What is installed in one environment: the files that could be loaded, and whose they are.
#pragma once

#include "environment/python.hpp"
#include "environment/records.hpp"

#include <unordered_map>

namespace gencode {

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
  Words archives;
  std::vector<Problem> unsearched;
  bool is_frozen = false;
};

// Of the sites of <python>, if there is one, and of <folder>, if there is one.
Inventory take_inventory(const Tree &tree, const std::optional<std::string> &folder,
                         const std::optional<Python> &python);

// Adds what an inventory needs of <path> as text.
void want_inventory(const std::string &path, Wanted &wanted);

} // namespace gencode
