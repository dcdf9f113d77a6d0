#include "json/json.hpp"

#include <nlohmann/json.hpp>

namespace gencode {

using JsonValue = nlohmann::ordered_json;

struct JsonAccess {
  static Json make(JsonValue value) { return Json(std::make_shared<JsonValue>(std::move(value))); }
  static Json within(const Json &whole, const JsonValue &part) {
    return Json(std::shared_ptr<const void>(whole.value_, &part));
  }
  static const JsonValue &of(const Json &json) {
    return *static_cast<const JsonValue *>(json.value_.get());
  }
};

Json::Json() : value_(std::make_shared<JsonValue>()) {}

Json Json::boolean(bool value) { return JsonAccess::make(value); }

Json Json::number(Size value) { return JsonAccess::make(value); }

Json Json::text(const std::string &value) {
  return value.empty() ? Json() : JsonAccess::make(value);
}

Json Json::texts(const Words &values) { return JsonAccess::make(values); }

Json Json::array(const std::vector<Json> &values) {
  JsonValue list = JsonValue::array();
  for (const Json &value : values) {
    list.push_back(JsonAccess::of(value));
  }
  return JsonAccess::make(std::move(list));
}

Json Json::object(const Fields &fields) {
  JsonValue members = JsonValue::object();
  for (const auto &[key, value] : fields) {
    members[key] = JsonAccess::of(value);
  }
  return JsonAccess::make(std::move(members));
}

Json Json::document(Fields fields) {
  fields.insert(fields.begin(), {"format", number(1)});
  return object(fields);
}

Json Json::parse(std::string_view text) {
  JsonValue value = JsonValue::parse(text, nullptr, /*allow_exceptions=*/false);
  return value.is_discarded() ? Json() : JsonAccess::make(std::move(value));
}

std::string Json::str() const {
  return JsonAccess::of(*this).dump(2, ' ', true, JsonValue::error_handler_t::replace);
}

Json Json::operator[](const std::string &key) const {
  const JsonValue &value = JsonAccess::of(*this);
  const auto found = value.find(key);
  return found == value.end() ? Json() : JsonAccess::within(*this, *found);
}

bool Json::is_null() const { return JsonAccess::of(*this).is_null(); }

bool Json::as_boolean() const { return JsonAccess::of(*this) == true; }

Size Json::as_number() const {
  const JsonValue &value = JsonAccess::of(*this);
  return value.is_number_unsigned() ? value.get<Size>() : 0;
}

std::string Json::as_text() const {
  const JsonValue &value = JsonAccess::of(*this);
  return value.is_string() ? value.get<std::string>() : "";
}

Words Json::as_texts() const {
  Words words;
  for (const Json &element : elements()) {
    words.push_back(element.as_text());
  }
  return words;
}

std::vector<Json> Json::elements() const {
  std::vector<Json> all;
  if (const JsonValue &value = JsonAccess::of(*this); value.is_array()) {
    for (const JsonValue &element : value) {
      all.push_back(JsonAccess::within(*this, element));
    }
  }
  return all;
}

} // namespace gencode
