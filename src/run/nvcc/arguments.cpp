#include "run/nvcc/call.hpp"

namespace gencode {

std::vector<Word> split_words(const std::string &text) {
  std::vector<Word> words;
  for (Size at = 0; at < text.size(); ++at) {
    if (is_space(text[at])) {
      continue;
    }
    Word &word = words.emplace_back();
    word.start = at;
    for (bool is_quoted = false; at < text.size() && (is_quoted || !is_space(text[at])); ++at) {
      if (text[at] == '\\' && at + 1 < text.size() && contains("\"\\ ", text.substr(at + 1, 1))) {
        word.text += text[++at];
      } else if (text[at] == '"') {
        is_quoted = !is_quoted;
      } else {
        word.text += text[at];
      }
    }
    word.end = at;
  }
  return words;
}

std::vector<Word> as_words(const Words &words) {
  return each_of(words, [](const std::string &word) { return Word{word}; });
}

std::vector<Argument> arguments_of(const NvccOptions &options, const std::vector<Word> &words) {
  std::vector<Argument> arguments;
  for (Size index = 0; index < words.size(); index += arguments.back().count) {
    const std::string &word = words[index].text;
    Size value_start = 0;
    Argument argument{options.find(word, value_start), word, index, 1};
    if (argument.option != nullptr && value_start != std::string::npos) {
      argument.value = word.substr(value_start);
    } else if (argument.option != nullptr) {
      argument.count = argument.option->takes_value && index + 1 < words.size() ? 2 : 1;
      argument.value = argument.count == 2 ? words[index + 1].text : "";
    }
    arguments.push_back(std::move(argument));
  }
  return arguments;
}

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
