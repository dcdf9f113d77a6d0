// The one way to libarchive and the codecs. A release links them; other builds load the machine's
// when they are first needed, and so need no package to compile.
#pragma once

#include <initializer_list>

namespace gencode {

// The function <name> of the first of <libraries> that has it, or null.
void *find_function(std::initializer_list<const char *> libraries, const char *name);

} // namespace gencode
