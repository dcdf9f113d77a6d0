#include "judge/sources.hpp"

#include <algorithm>

namespace gencode {
namespace {

// The names in <path>, last first. CMake replaces some characters, so only letters and digits
// count, and it writes __ for the folder above.
Words names_backwards(std::string path) {
  std::replace_if(
      path.begin(), path.end(),
      [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '/'; }, '.');
  Words names = split(path, "/");
  names.erase(std::remove(names.begin(), names.end(), "."), names.end());
  std::reverse(names.begin(), names.end());
  return names;
}

} // namespace

PlannedSource planned_source(const Record &record) {
  PlannedSource source{
      record.value(), record.text("group"), parse_images(record.text("images")), {}};
  for (const std::string &number : split(record.text("gpus"), " ")) {
    source.gpus.push_back(static_cast<int>(leading_number(number)));
  }
  return source;
}

const PlannedSource *source_of(const std::string &object,
                               const std::vector<PlannedSource> &sources) {
  const Words wanted = names_backwards(object.substr(0, object.rfind('.')));
  const PlannedSource *best = nullptr;
  // Of several, the one that is least deep has no more of its path in the object's name.
  std::pair<std::ptrdiff_t, Size> best_rank{0, ~Size{0}};
  for (const PlannedSource &source : sources) {
    Words names = names_backwards(source.file);
    if (!names.empty() && !wanted.empty() && names[0] != wanted[0]) {
      names[0].resize(std::min(names[0].size(), names[0].rfind('.')));
    }
    const auto differs = std::mismatch(names.begin(), names.end(), wanted.begin(), wanted.end());
    const std::pair<std::ptrdiff_t, Size> rank{differs.first - names.begin(), ~Size{names.size()}};
    if (rank > best_rank) {
      best = &source;
      best_rank = rank;
    }
  }
  return best;
}

} // namespace gencode
