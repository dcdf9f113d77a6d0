// The records in which conda and pip list a package's files. They are searched as text.
#pragma once

#include "doctor/inventory.hpp"

namespace gencode::doctor {

// From the name of <record>, which is conda-meta/*.json or *.dist-info/RECORD, and the small files
// beside that.
Package package_of(const fs::path &record);

// Calls <take> with each path that the record of <package> lists, if its last part <is_wanted>.
void for_each_listed(const Package &package, const std::function<bool(std::string_view)> &is_wanted,
                     const std::function<void(const fs::path &)> &take);

// The folders that <file> adds to Python's path: a .pth or .egg-link file, or an editable's finder.
std::vector<fs::path> folders_named_in(const fs::path &file);

} // namespace gencode::doctor
