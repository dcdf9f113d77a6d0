// Writes JSON, laid out as modules/base/json.cmake does.
#pragma once

#include "base/text.hpp"

#include <utility>

namespace gencode {

class Json {
public:
  using Fields = std::vector<std::pair<std::string, Json>>;

  Json() = default; // null
  static Json boolean(bool value) { return Json(value ? "true" : "false"); }
  static Json number(Size value) { return Json(std::to_string(value)); }
  // Null if <value> is empty. Bytes that are not UTF-8 become question marks.
  static Json text(const std::string &value);
  static Json texts(const Words &values);
  static Json array(const std::vector<Json> &values);
  static Json object(const Fields &fields);
  // An object that starts with the version of the format.
  static Json document(Fields fields);

  [[nodiscard]] const std::string &str() const { return text_; }

private:
  explicit Json(std::string text) : text_(std::move(text)) {}

  std::string text_ = "null";
};

} // namespace gencode
