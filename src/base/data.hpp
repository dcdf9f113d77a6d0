// The files of data/, which are compiled in.
#pragma once

#include "base/record.hpp"

namespace gencode {

// The text of data/<name>; empty if there is no such file. src/CMakeLists.txt writes this function.
std::string_view data_file(std::string_view name);

// The rows of data/<name>.tsv, with the header's words as keys and "" for a dash.
std::vector<Record> read_table(const std::string &name);

} // namespace gencode
