// Finds the compilers that packages use at run time, and their versions. None of them is run.
#pragma once

#include "archives/place.hpp"
#include "environment/inventory.hpp"

namespace gencode {

Mentions mentions_of(const Tree &tree, const std::string &real);

bool is_nvrtc(const std::string &path);
Version nvrtc_version(const Tree &tree, const std::string &real);

// The first on PATH, those that are installed, and those that <variables> name. They have no
// package yet.
std::vector<Compiler> find_ptxas(const Place &place, const Inventory &inventory,
                                 const Variables &variables);

} // namespace gencode
