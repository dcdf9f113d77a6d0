// Where a Python looks for its modules. It is not run.
#pragma once

#include "files/tree.hpp"

namespace gencode {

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

} // namespace gencode
