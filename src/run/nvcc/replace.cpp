// replace_archs, of call.hpp.
#include "run/nvcc/call.hpp"

#include <optional>

#include <algorithm>

namespace gencode {
namespace {

// The <value> of -Xptxas or -Xnvlink without the arch that it hands on.
std::string without_tool_arch(std::string value) {
  for (const std::string_view option : {"--gpu-name", "--arch", "-arch"}) {
    for (Size at = 0; (at = value.find(option, at)) != std::string::npos; ++at) {
      const Size arch = at + option.size() + 1;
      if ((at == 0 || contains(", \"", value.substr(at - 1, 1))) && arch < value.size() &&
          value.compare(arch, 3, "sm_") == 0) {
        const Size end = std::min(value.size(), value.find_first_of(", \"", arch));
        // It takes one of its separators along.
        const bool is_first = at == 0 || value[at - 1] == '"';
        const bool is_last = end == value.size() || value[end] == '"';
        const Size start = is_first ? at : at - 1;
        return value.erase(start, end - start + (is_first && !is_last ? 1 : 0));
      }
    }
  }
  return value;
}

class Remover {
public:
  Remover(const NvccOptions &options, bool drops_lto, fs::path folder)
      : options_(options), drops_lto_(drops_lto), folder_(std::move(folder)) {}

  // The value that <argument> is to have instead, which is empty if it is to go; nothing if it
  // stays as it is.
  // NOLINTNEXTLINE(misc-no-recursion): bounded by depth
  std::optional<std::string> new_value(const Argument &argument, int depth) {
    if (argument.is("arch") || (drops_lto_ && argument.is("lto"))) {
      return "";
    }
    std::string value = argument.value;
    if (argument.is("device-tool")) {
      value = without_tool_arch(value);
    } else if (argument.is("options-file") && depth < deepest_options_file) {
      Words paths = split(value, ",");
      for (std::string &path : paths) {
        path = path_exists(to_path(path)) ? edit_file(path, depth + 1) : path;
      }
      value = paths == split(value, ",") ? value : join(paths, ",");
    }
    return value == argument.value ? std::nullopt : std::optional(value);
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  std::string edit_text(std::string text, int depth) {
    const std::vector<Word> words = split_words(text);
    const std::vector<Argument> arguments = arguments_of(options_, words);
    for (auto argument = arguments.rbegin(); argument != arguments.rend(); ++argument) {
      if (const std::optional<std::string> value = new_value(*argument, depth)) {
        const Size start = words[argument->first].start;
        const Size end = words[argument->first + argument->count - 1].end;
        const std::string word = "--" + argument->option->name + '=' +
                                 (contains(*value, " ") ? in_quotes(*value) : *value);
        text.replace(start, end - start, value->empty() ? "" : word);
      }
    }
    return text;
  }

private:
  // NOLINTNEXTLINE(misc-no-recursion)
  std::string edit_file(const std::string &path, int depth) {
    const std::string old = read_text(to_path(path));
    const std::string text = edit_text(old, depth);
    if (text == old) {
      return path;
    }
    const fs::path copy = folder_ / ("options-" + digest_of(text));
    write_text(copy, text);
    return to_text(copy);
  }

  const NvccOptions &options_;
  bool drops_lto_;
  fs::path folder_;
};

} // namespace

CommandLine replace_archs(const NvccOptions &options, CommandLine line,
                          const Replacement &replacement, const fs::path &folder) {
  Remover remover(options, replacement.drops_lto_option, folder);
  Words words;
  std::optional<Size> first_arch;
  for (const Argument &argument : arguments_of(options, as_words(line.words))) {
    const auto first = line.words.begin() + static_cast<std::ptrdiff_t>(argument.first);
    Words own(first, first + static_cast<std::ptrdiff_t>(argument.count));
    if (const std::optional<std::string> value = remover.new_value(argument, 0)) {
      own.back().replace(own.back().size() - argument.value.size(), std::string::npos, *value);
      own.resize(value->empty() ? 0 : own.size());
    }
    if (argument.is("arch") && !first_arch) {
      first_arch = words.size();
    }
    append(words, own);
  }
  words.insert(words.begin() + static_cast<std::ptrdiff_t>(first_arch.value_or(0)),
               replacement.flags.begin(), replacement.flags.end());
  return {remover.edit_text(line.prepended, 0), words, remover.edit_text(line.appended, 0)};
}

} // namespace gencode
