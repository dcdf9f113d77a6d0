// Writes what has been read as records for modules/host/reader.cmake, which describes them.
#pragma once

#include "summary.hpp"

namespace reader {

// <text> as one field: escaped as in modules/base/text.cmake, and without control characters.
std::string field(std::string_view text);

// The name of a kernel as it was written, where the C++ library can tell.
std::string demangle(std::string name);

// The records of a file, from its `file` record on.
std::string describe(const std::string &name, const Scan &scan, const Summary &summary, bool sizes);

} // namespace reader
