#include "binary/reader/contents.hpp"

namespace gencode {

std::string likeliest_message(const Words &strings) {
  constexpr Size longest = 120;
  std::string best;
  Size most_words = 0;
  for (const std::string &text : strings) {
    const Words words = split(text, " \t\r\n");
    const bool is_place = starts_with(text, "void ") || (words.size() == 1 && contains(text, "."));
    if (!is_place && words.size() > most_words) {
      most_words = words.size();
      best = join(words, " ");
    }
  }
  return shorten(best, longest);
}

} // namespace gencode
