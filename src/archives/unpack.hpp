// Streams archives and compressed files, and those within them.
#pragma once

#include "files/tree.hpp"

namespace gencode {

// The members of the archive <file>, or what the compressed <file> stands for. A member that is too
// large for memory passes through a temporary file.
Reading unpack(const View &file, const std::string &name, const Interest &interest);

// Reads the file <real> of <tree>, and opens it if it is packed and its members are <wanted>.
std::shared_ptr<const Reading> read_and_unpack(const Tree &tree, const std::string &real,
                                               const Wanted &wanted, const Interest &interest);

} // namespace gencode
