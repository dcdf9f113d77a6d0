#include "base/text.hpp"

#include <algorithm>
#include <charconv>

namespace gencode {
namespace {

// The last place at or before <at> where a character of UTF-8 starts.
Size character_start(const std::string &text, Size at) {
  constexpr unsigned top_bits = 0xC0;
  constexpr unsigned continuation = 0x80;
  const Size earliest = at - std::min<Size>(at, 3);
  while (at > earliest && (static_cast<unsigned char>(text[at]) & top_bits) == continuation) {
    --at;
  }
  return at;
}

} // namespace

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return any_in(parts, [text](std::string_view part) { return contains(text, part); });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char &letter : result) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return result;
}

std::string replaced(std::string_view text, std::string_view old, std::string_view now) {
  std::string result;
  for (Size at = 0; (at = text.find(old)) != std::string_view::npos;
       text.remove_prefix(at + old.size())) {
    result.append(text.substr(0, at)).append(now);
  }
  return result.append(text);
}

Size leading_number(std::string_view text) {
  Size number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

Words split(std::string_view text, std::string_view separators) {
  Words words;
  for (Size at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;) {
    words.emplace_back(text.substr(at, text.find_first_of(separators, at) - at));
    at += words.back().size();
  }
  return words;
}

std::string join(const Words &words, std::string_view separator) {
  std::string text;
  for (Size index = 0; index < words.size(); ++index) {
    text.append(index == 0 ? "" : separator).append(words[index]);
  }
  return text;
}

void add_once(Words &words, const std::string &word) {
  if (!is_in(words, word)) {
    words.push_back(word);
  }
}

bool matches_glob(std::string_view text, std::string_view glob) {
  Size next = 0;
  Size after_star = std::string_view::npos;
  Size retry = 0;
  for (Size at = 0; at < text.size();) {
    if (next < glob.size() && glob[next] == '*') {
      after_star = ++next;
      retry = at;
    } else if (next < glob.size() && (glob[next] == '?' || glob[next] == text[at])) {
      ++next;
      ++at;
    } else if (after_star != std::string_view::npos) {
      next = after_star;
      at = ++retry;
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', next) == std::string_view::npos;
}

std::string count_of(Size count, const std::string &noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

std::string some_of(const Words &words, Size most) {
  if (words.size() <= most) {
    return join(words, ", ");
  }
  const Words first(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(most));
  return join(first, ", ") + ", and " + std::to_string(words.size() - most) + " more";
}

std::string listed(Words words) {
  if (words.size() > 1) {
    words[words.size() - 2] += " and " + words.back();
    words.pop_back();
  }
  return join(words, ", ");
}

std::string readable_size(Size bytes) {
  constexpr Size thousand = 1000;
  constexpr Size tenth = thousand / 10;
  std::string text = std::to_string(bytes) + " B";
  for (const char *unit : {" KB", " MB", " GB"}) {
    if (bytes >= thousand) {
      const Size tenths = (bytes + tenth / 2) / tenth;
      text = std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + unit;
      bytes /= thousand;
    }
  }
  return text;
}

std::string in_quotes(const std::string &text) { return '"' + text + '"'; }

std::string shell_word(const std::string &word) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_-+=./:,@%";
  if (!word.empty() && lower(word).find_first_not_of(plain) == std::string::npos) {
    return word;
  }
  // cmd.exe knows double quotes too, and no others.
  if (word.find_first_of("\"$`\\!") == std::string::npos) {
    return in_quotes(word);
  }
  return '\'' + replaced(word, "'", "'\\''") + '\'';
}

std::string shorten(const std::string &text, Size most) {
  return text.size() <= most ? text : text.substr(0, character_start(text, most - 3)) + "...";
}

std::string printable(std::string text) {
  constexpr unsigned char del = 0x7F;
  constexpr unsigned char last_control = 0x9F;
  constexpr unsigned char lead_of_controls = 0xC2;
  constexpr unsigned char lead_of_three = 0xE0;
  constexpr unsigned char lead_of_four = 0xF0;
  constexpr unsigned char tail_mask = 0xC0;
  constexpr unsigned char tail = 0x80;
  std::string plain;
  for (Size at = 0; at < text.size();) {
    const auto lead = static_cast<unsigned char>(text[at]);
    Size whole = 1;
    for (const auto first : {lead_of_controls, lead_of_three, lead_of_four}) {
      whole += lead >= first ? 1 : 0;
    }
    Size length = 1;
    while (length < whole && (static_cast<unsigned char>(text[at + length]) & tail_mask) == tail) {
      ++length;
    }
    const auto last = static_cast<unsigned char>(text[at + length - 1]);
    // The controls from 0x80 on act as they are, and in UTF-8.
    const bool is_control = lead < ' ' || length < whole ||
                            (last >= del && last <= last_control && lead <= lead_of_controls);
    plain += is_control ? "?" : text.substr(at, length);
    at += length;
  }
  return plain;
}

Words wrap(std::string text, const std::string &indent) {
  Words lines;
  while (text.size() > widest_line) {
    Size at = text.rfind(' ', widest_line);
    if (at == std::string::npos || at <= indent.size()) {
      at = character_start(text, widest_line);
    }
    lines.push_back(text.substr(0, at));
    text = std::string(indent).append(trim(std::string_view(text).substr(at)));
  }
  lines.push_back(text);
  return lines;
}

std::string fitted(const std::string &text) {
  return join(each_of(split(text, "\n"),
                      [](const std::string &line) {
                        return starts_with(line, "    ") ? line : join(wrap(line, "  "), "\n");
                      }),
              "\n");
}

Words columns(const std::vector<Words> &rows, const std::string &indent) {
  std::vector<Size> widths;
  for (const Words &row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (Size column = 0; column < row.size(); ++column) {
      widths[column] = std::max<Size>(widths[column], row[column].size());
    }
  }
  Words lines;
  for (const Words &row : rows) {
    std::string line = indent;
    for (Size column = 0; column < row.size(); ++column) {
      line.append(row[column]).append(widths[column] - row[column].size() + 2, ' ');
    }
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
  return lines;
}

} // namespace gencode
