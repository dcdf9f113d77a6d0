#include "base/json.hpp"

namespace gencode {
namespace {

// The length of the well-formed character of UTF-8 that <text> starts with, or 0.
Size character_length(std::string_view text) {
  struct Form {
    unsigned char first_low, first_high, second_low, second_high;
    Size length;
  };
  constexpr Form forms[] = {{0xC2, 0xDF, 0x80, 0xBF, 2}, {0xE0, 0xE0, 0xA0, 0xBF, 3},
                            {0xE1, 0xEC, 0x80, 0xBF, 3}, {0xED, 0xED, 0x80, 0x9F, 3},
                            {0xEE, 0xEF, 0x80, 0xBF, 3}, {0xF0, 0xF0, 0x90, 0xBF, 4},
                            {0xF1, 0xF3, 0x80, 0xBF, 4}, {0xF4, 0xF4, 0x80, 0x8F, 4}};
  const auto within = [text](Size at, unsigned char low, unsigned char high) {
    return at < text.size() && static_cast<unsigned char>(text[at]) >= low &&
           static_cast<unsigned char>(text[at]) <= high;
  };
  const auto continues = [&](Size at) {
    return within(at, forms[0].second_low, forms[0].second_high);
  };
  for (const Form &form : forms) {
    if (within(0, form.first_low, form.first_high) &&
        within(1, form.second_low, form.second_high) && (form.length < 3 || continues(2)) &&
        (form.length < 4 || continues(3))) {
      return form.length;
    }
  }
  return 0;
}

std::string string_literal(std::string_view text) {
  constexpr std::string_view special = "\"\\\n\r\t";
  constexpr std::string_view escapes = "\"\\nrt";
  std::string literal;
  for (Size at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (const Size index = special.find(letter); index != std::string_view::npos) {
      literal += {'\\', escapes[index]};
    } else if (letter >= ' ' && letter <= '~') {
      literal += letter;
    } else if (const Size length = character_length(text.substr(at)); length > 0) {
      literal += text.substr(at, length);
      at += length - 1;
    } else {
      literal += '?';
    }
  }
  return in_quotes(literal);
}

std::string indented(char open, const Words &members, char close) {
  std::string text(1, open);
  if (!members.empty()) {
    for (const char letter : '\n' + join(members, ",\n")) {
      text.append(1, letter).append(letter == '\n' ? "  " : "");
    }
    text += '\n';
  }
  return text + close;
}

} // namespace

Json Json::text(const std::string &value) {
  return value.empty() ? Json() : Json(string_literal(value));
}

Json Json::texts(const Words &values) {
  Words members;
  for (const std::string &value : values) {
    members.push_back(string_literal(value));
  }
  return Json('[' + join(members, ", ") + ']');
}

Json Json::array(const std::vector<Json> &values) {
  Words members;
  for (const Json &value : values) {
    members.push_back(value.text_);
  }
  return Json(indented('[', members, ']'));
}

Json Json::object(const Fields &fields) {
  Words members;
  for (const auto &[key, value] : fields) {
    members.push_back(in_quotes(key) + ": " + value.text_);
  }
  return Json(indented('{', members, '}'));
}

Json Json::document(Fields fields) {
  fields.insert(fields.begin(), {"format", number(1)});
  return object(fields);
}

} // namespace gencode
