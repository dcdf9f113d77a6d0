// Alternatives: copies of a library for several CUDAs or archs, of which a program picks one.
#pragma once

#include "environment/environment.hpp"

namespace gencode {

// Gives each library of <environment> its choice and its name. Their paths are still those of the
// tree, in which the user has named <folder>.
void tell_choices_apart(const std::string &folder, Environment &environment);

} // namespace gencode
