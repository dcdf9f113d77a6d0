// From the bytes of a file to what it holds. The reader knows no GPU rule.
#pragma once

#include "reader/units.hpp"

namespace gencode {

// Reads <file>, which is of <kind> and not packed. The members of a thin static library are found
// from <folder>. Throws Unreadable.
Binary read_binary(const View &file, FileKind kind, const fs::path &folder,
                   const ReadOptions &options);

} // namespace gencode
