#include "call.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <sstream>

namespace watcher {
namespace {

constexpr std::size_t longest_macro = 100;

void append(Words &words, const Words &more) {
  words.insert(words.end(), more.begin(), more.end());
}

bool holds(const std::string &text, const char *part) {
  return text.find(part) != std::string::npos;
}

class Parser {
public:
  explicit Parser(const Settings &settings) : settings_(settings) {}

  // NOLINTNEXTLINE(misc-no-recursion): bounded by depth
  void read(const Words &words, int depth) {
    for (std::size_t index = 0; index < words.size(); ++index) {
      const std::size_t equals = words[index].find('=');
      const std::string option = words[index].substr(0, equals);
      Words written = {words[index]};
      std::string value = equals == std::string::npos ? "" : words[index].substr(equals + 1);
      const bool takes_value = settings_.has("arch", option) || settings_.has("tool", option) ||
                               settings_.has("file", option) || settings_.has("valued", option);
      if (takes_value && equals == std::string::npos && index + 1 < words.size()) {
        value = words[++index];
        written.push_back(value);
      }
      const bool hands_on_arch =
          settings_.has("tool", option) && (holds(value, "-arch") || holds(value, "-gpu-name"));
      if (settings_.has("arch", option) || settings_.has("lone", option) || hands_on_arch) {
        append(call_.archs, written);
      } else if (!settings_.has("file", option) || !read_files(value, depth)) {
        append(call_.rest, written);
        note(words[index + 1 - written.size()], option, value);
      }
    }
  }

  Call finish() {
    if (is_cuda_) {
      append(call_.sources, host_sources_);
    }
    return std::move(call_);
  }

private:
  // Returns whether the words of the files <paths> have taken the option's place.
  // NOLINTNEXTLINE(misc-no-recursion)
  bool read_files(const std::string &paths, int depth) {
    constexpr int deepest = 8;
    const std::size_t archs = call_.archs.size();
    const std::size_t rest = call_.rest.size();
    std::istringstream list(paths);
    for (std::string path; depth < deepest && std::getline(list, path, ',');) {
      std::ostringstream text;
      text << std::ifstream(path).rdbuf();
      read(split_words(text.str()), depth + 1);
    }
    if (call_.archs.size() == archs) {
      call_.rest.resize(rest);
    }
    return call_.archs.size() != archs;
  }

  void note(const std::string &word, const std::string &option, const std::string &value) {
    const std::string extension = std::filesystem::path(word).extension().string();
    if (settings_.has("mode", option)) {
      call_.modes.push_back(value.empty() ? option : option + '=' + value);
    } else if (option == "-x" || option == "--x") {
      is_cuda_ = value == "cu";
    } else if (word.rfind("-D", 0) == 0) {
      const std::string macro = word == "-D" ? value : word.substr(2);
      if (macro.find_first_of("0123456789") != std::string::npos && macro.size() < longest_macro) {
        call_.macros.push_back(macro);
      }
    } else if (word.rfind('-', 0) != 0 && settings_.has("source", extension)) {
      call_.sources.push_back(word);
    } else if (word == "-" ||
               (word.rfind('-', 0) != 0 && settings_.has("host-source", extension))) {
      host_sources_.push_back(word);
    }
  }

  const Settings &settings_;
  Call call_;
  Words host_sources_;
  bool is_cuda_ = false;
};

} // namespace

Words split_words(const std::string &text) {
  Words words(1);
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\' && at + 1 < text.size() &&
        holds("\"'\\ ", std::string(1, text[at + 1]).c_str())) {
      words.back() += text[++at];
    } else if (letter == quote || (quote == 0 && (letter == '"' || letter == '\''))) {
      quote = quote == 0 ? letter : '\0';
    } else if (quote != 0 || std::isspace(static_cast<unsigned char>(letter)) == 0) {
      words.back() += letter;
    } else {
      words.emplace_back();
    }
  }
  words.erase(std::remove(words.begin(), words.end(), ""), words.end());
  return words;
}

Call take_apart(const Words &words, const Settings &settings) {
  Parser parser(settings);
  parser.read(words, 0);
  return parser.finish();
}

} // namespace watcher
