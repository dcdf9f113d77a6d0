// Small things to do with text, and phrases for people to read.
#pragma once

#include "base/lists.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gencode {

using Size = std::uint64_t;
using Words = std::vector<std::string>;

inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

inline bool ends_with(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool is_utf16(std::string_view text) {
  return starts_with(text, "\xff\xfe") || starts_with(text, "\xfe\xff");
}

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

inline bool is_space(char letter) {
  return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices);
bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts);
std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
// <text> with <now> for each <old>.
std::string replaced(std::string_view text, std::string_view old, std::string_view now);
// The number at the start of <text>, or 0.
Size leading_number(std::string_view text);

// The pieces between <separators>, without empty ones.
Words split(std::string_view text, std::string_view separators);
std::string join(const Words &words, std::string_view separator);
// Adds <word> unless it is there.
void add_once(Words &words, const std::string &word);

// Whether all of <text> matches <glob>, in which * stands for any text and ? for one character.
bool matches_glob(std::string_view text, std::string_view glob);

// Digits that stand for <text> in the name of a file.
inline std::string digest_of(const std::string &text) {
  return std::to_string(std::hash<std::string>()(text));
}

// "1 kernel", "2 kernels".
std::string count_of(Size count, const std::string &noun);
// "a, b, and 3 more".
std::string some_of(const Words &words, Size most);
// "a, b and c".
std::string listed(Words words);
// "1.2 MB"
std::string readable_size(Size bytes);
std::string in_quotes(const std::string &text);
// <word> as a POSIX shell must be given it.
std::string shell_word(const std::string &word);
std::string shorten(const std::string &text, Size most);
// Control characters become question marks, so that a file cannot steer the terminal.
std::string printable(std::string text);
constexpr Size widest_line = 100;
// Lines that are no wider than that, all but the first behind <indent>, which must be far narrower.
Words wrap(std::string text, const std::string &indent);
// <text> with its lines wrapped, but for commands to paste, which are indented by four spaces.
std::string fitted(const std::string &text);
// The <rows> with their cells aligned.
Words columns(const std::vector<Words> &rows, const std::string &indent);

} // namespace gencode
