// The names of kernels, as people know them.
#pragma once

#include "base/text.hpp"

namespace gencode {

// The name as it was written, where the C++ library can tell.
std::string demangle(std::string name);

// A demangled <name> without its return type, template arguments and parameters.
std::string bare_name(const std::string &name);

// Whether <glob> matches the kernel with the mangled <name>. It is tried on the whole demangled
// name, and without the return type, the parameters and the template arguments in turn.
bool kernel_matches(const std::string &name, const std::string &glob);

} // namespace gencode
