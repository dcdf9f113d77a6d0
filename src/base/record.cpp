#include "base/record.hpp"

namespace gencode {
namespace {

std::string line_for(const std::string &key, const std::string &value) {
  return key + ' ' + replaced(value, "\n", "\n\t") + '\n';
}

} // namespace

Record::Record(const Record &) = default;
Record &Record::operator=(const Record &) = default;

Record Record::parse(std::string_view text) {
  // CMake on Windows ends its lines so.
  const std::string_view line_end = ends_with(text, "\r\n") ? "\r\n" : "\n";
  Record whole;
  Record *last = nullptr;
  for (Size end = 0; (end = text.find(line_end)) != std::string_view::npos;
       text.remove_prefix(end + line_end.size())) {
    const std::string_view line = text.substr(0, end);
    const std::string key(line.substr(0, line.find(' ')));
    const std::string value(line.substr(std::min(line.size(), key.size() + 1)));
    if (line == "end") {
      return whole;
    }
    if (starts_with(line, "\t") && last != nullptr) {
      last->value_.append(1, '\n').append(line.substr(1));
    } else if (starts_with(line, ".") && !whole.fields_.empty()) {
      last = &whole.fields_.back().add(key.substr(1), value);
    } else {
      last = &whole.add(key, value);
    }
  }
  throw std::runtime_error("a working file was cut short. Is TMPDIR, or the build's disk, full?");
}

Record Record::load(const fs::path &path) { return parse(read_text(path)); }

void Record::save(const fs::path &path) const { write_text(path, str()); }

std::string Record::str() const {
  std::string text;
  for (const Record &record : fields_) {
    text += line_for(record.key_, record.value_);
    for (const Record &field : record.fields_) {
      text += line_for('.' + field.key_, field.value_);
    }
  }
  return text + "end\n";
}

std::vector<const Record *> Record::records(std::string_view key) const {
  std::vector<const Record *> found;
  for (const Record &field : fields_) {
    if (field.key_ == key) {
      found.push_back(&field);
    }
  }
  return found;
}

Words Record::all(std::string_view key) const { return each_of(records(key), &Record::value); }

std::string Record::text(std::string_view key) const {
  const auto found = records(key);
  return found.empty() ? "" : found.front()->value_;
}

Record &Record::add(std::string key, std::string value) {
  Record &field = fields_.emplace_back();
  field.key_ = std::move(key);
  field.value_ = std::move(value);
  return field;
}

void Record::add_each(const std::string &key, const Words &values) {
  for (const std::string &value : values) {
    add(key, value);
  }
}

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
