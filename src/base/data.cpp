#include "base/data.hpp"

namespace gencode {

std::vector<Record> read_table(const std::string &name) {
  const Words lines = split(data_file(name + ".tsv"), "\r\n");
  const Words header = split(lines.at(0), "\t");
  std::vector<Record> rows;
  for (Size index = 1; index < lines.size(); ++index) {
    const Words cells = split(lines[index], "\t");
    Record &row = rows.emplace_back();
    for (Size column = 0; column < header.size(); ++column) {
      row.add(header[column], cells.at(column) == "-" ? "" : cells[column]);
    }
  }
  return rows;
}

} // namespace gencode
