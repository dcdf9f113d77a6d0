// JSON values. Only json.cpp includes nlohmann-json, which is slow to compile.
#pragma once

#include "binary/binary.hpp"

#include <memory>
#include <utility>

namespace gencode {

class Json {
public:
  using Fields = std::vector<std::pair<std::string, Json>>;

  Json(); // null
  static Json boolean(bool value);
  static Json number(Size value);
  // Null if <value> is empty.
  static Json text(const std::string &value);
  static Json texts(const Words &values);
  static Json array(const std::vector<Json> &values);
  static Json object(const Fields &fields);
  // An object that starts with the version of the format.
  static Json document(Fields fields);
  // Null if <text> is no JSON.
  static Json parse(std::string_view text);

  // Indented. Bytes that are not UTF-8 become U+FFFD.
  [[nodiscard]] std::string str() const;

  // What is missing, or of another type, reads as null, empty, zero or false.
  [[nodiscard]] Json operator[](const std::string &key) const;
  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool as_boolean() const;
  [[nodiscard]] Size as_number() const;
  [[nodiscard]] std::string as_text() const;
  [[nodiscard]] Words as_texts() const;
  [[nodiscard]] std::vector<Json> elements() const;

private:
  friend struct JsonAccess;
  explicit Json(std::shared_ptr<const void> value) : value_(std::move(value)) {}

  std::shared_ptr<const void> value_;
};

// What the judge needs of <part>, as the report of `gencode check` keeps it, and back.
Json::Fields part_fields(const Part &part);
Part part_of(const Json &fields);

} // namespace gencode
