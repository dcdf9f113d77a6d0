// How our programs and modules/host/job.cmake hand values to each other.
//
// A file has lines `<key> <value>`. A key may come many times. A line whose key starts with a dot
// is a field of the last one that does not, and a line that starts with a tab continues a value.
// The last line is `end`.
#pragma once

#include "base/system.hpp"

namespace gencode {

class Record {
public:
  Record() = default;
  Record(const Record &other);
  Record(Record &&other) = default;
  Record &operator=(const Record &other);
  Record &operator=(Record &&other) = default;
  static Record parse(std::string_view text);
  static Record load(const fs::path &path);
  void save(const fs::path &path) const;
  [[nodiscard]] std::string str() const;

  [[nodiscard]] const std::string &value() const { return value_; }
  [[nodiscard]] std::vector<const Record *> records(std::string_view key) const;
  [[nodiscard]] Words all(std::string_view key) const;
  // The first, or "".
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] fs::path path(std::string_view key) const { return to_path(text(key)); }
  [[nodiscard]] Size number(std::string_view key) const { return leading_number(text(key)); }
  [[nodiscard]] bool is_on(std::string_view key) const { return text(key) == "TRUE"; }

  // The result lasts until the next call.
  Record &add(std::string key, std::string value);
  void add_each(const std::string &key, const Words &values);
  void add_switch(std::string key, bool is_on) { add(std::move(key), is_on ? "TRUE" : "FALSE"); }

private:
  std::string key_;
  std::string value_;
  std::vector<Record> fields_;
};

// The text of data/<name>, which is compiled in; empty if there is no such file. See
// src/data.cmake.
std::string_view data_file(std::string_view name);

// The rows of data/<name>.tsv, with the header's words as keys and "" for a dash.
std::vector<Record> read_table(const std::string &name);

} // namespace gencode
