// The records that conda and pip keep of a package.
#pragma once

#include "environment/environment.hpp"
#include "files/tree.hpp"

namespace gencode {

struct PackageRecord {
  Package package;
  std::string path; // its file in conda-meta, or its RECORD
  std::string root; // from which its files are listed
  Words files;
  Words requirements;         // by their plain names
  bool has_metadata = true;   // without it, they are not known
  bool is_requested = false;  // the user asked for it
  bool notes_requests = true; // its installer would have said so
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

} // namespace gencode
