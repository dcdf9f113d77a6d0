#include "nvcc/options.hpp"

namespace gencode {

NvccOptions::NvccOptions() {
  for (const Record &row : read_table("nvcc_options")) {
    const NvccOption option{row.text("option"), row.text("takes") != "nothing",
                            row.text("takes") == "glued", row.text("role")};
    by_name_['-' + row.text("short")] = by_name_["--" + option.name] = option;
  }
  by_name_.erase("-");
}

const NvccOption *NvccOptions::find(const std::string &word, Size &value_start) const {
  const Size equals = word.find('=');
  if (const auto found = by_name_.find(word.substr(0, equals)); found != by_name_.end()) {
    value_start = equals == std::string::npos ? equals : equals + 1;
    return &found->second;
  }
  const auto found = by_name_.find(word.substr(0, 2));
  value_start = 2;
  return found != by_name_.end() && found->second.is_glued ? &found->second : nullptr;
}

} // namespace gencode
