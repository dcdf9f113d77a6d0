#include "run/nvcc/call.hpp"

namespace gencode {
namespace {

class CallReader {
public:
  explicit CallReader(const NvccOptions &options) : options_(options) {}

  // NOLINTNEXTLINE(misc-no-recursion): bounded by depth
  void read(const std::vector<Word> &words, int depth) {
    for (const Argument &argument : arguments_of(options_, words)) {
      if (argument.option == nullptr) {
        if (argument.value == "-" || !starts_with(argument.value, "-")) {
          files_.push_back(argument.value);
        }
      } else if (!argument.is("options-file")) {
        note(*argument.option, argument.value);
      } else if (depth < deepest_options_file) {
        for (const std::string &path : split(argument.value, ",")) {
          // (nvcc will say so if it is missing.)
          read(split_words(path_exists(to_path(path)) ? read_text(to_path(path)) : ""), depth + 1);
        }
      }
    }
  }

  Call finish() {
    const std::string language = value_of("language");
    call_.sources = those_in(files_, [&](const std::string &file) {
      const std::string extension = to_text(to_path(file).extension());
      const bool is_linker_input = is_one_of(extension, {".o", ".obj", ".a", ".lib", ".so"});
      return language.empty() ? extension == ".cu" || extension == ".ptx"
                              : language == "cu" && !is_linker_input;
    });
    call_.kind = kind();
    call_.links = call_.kind == "link" || call_.kind == "device-link" ||
                  (call_.kind == "compile" && !has("object") && !has("fatbin") && !has("cuda"));
    call_.has_lto_option = has("lto");
    call_.makes_host_source = has("cuda");
    call_.host_compiler = value_of("host-compiler");
    if (!is_one_of(call_.kind, {"other", "preprocess", "dry-run"}) && !has("dry-run")) {
      find_outputs();
    }
    return std::move(call_);
  }

private:
  void note(const NvccOption &option, std::string value) {
    if (option.role == "arch") {
      value.erase(std::remove(value.begin(), value.end(), '"'), value.end());
      call_.arch_flags.push_back("--" + option.name + '=' + value);
    } else if (option.role == "macro") {
      call_.macros.push_back(value);
    } else {
      values_[option.role] = value;
    }
  }

  [[nodiscard]] bool has(const char *role) const { return values_.count(role) != 0; }
  [[nodiscard]] std::string value_of(const char *role) const {
    return has(role) ? values_.at(role) : "";
  }

  [[nodiscard]] std::string kind() const {
    const auto identifies = [](const std::string &file) {
      return to_path(file).stem() == "CMakeCUDACompilerId";
    };
    if (any_in(call_.sources, identifies) || has("query") ||
        (has("archive") && call_.sources.empty())) {
      return "other";
    }
    for (const char *role : {"preprocess", "ptx", "ltoir", "cubin"}) {
      if (has(role)) {
        return role;
      }
    }
    // sccache learns the steps of a compile so.
    if (has("dry-run")) {
      return "dry-run";
    }
    if (has("device-link")) {
      return "device-link";
    }
    return call_.sources.empty() && !has("object") && !has("fatbin") ? "link" : "compile";
  }

  void find_outputs() {
    const fs::path folder = to_path(value_of("output-folder"));
    Words sources;
    for (const std::string &source : call_.sources) {
      sources.push_back(source == "-" ? "/dev/stdin" : to_text(real_path(to_path(source))));
    }
    if (has("output")) {
      call_.outputs.emplace_back(to_path(value_of("output")), sources);
    } else if (call_.links) {
      const char *name = has("archive") ? "a.a" : "a.out";
      call_.outputs.emplace_back(folder / (has("device-link") ? "a_dlink.o" : name), sources);
    } else {
      const std::string plain = has("fatbin") ? ".fatbin" : ".o";
      for (Size index = 0; index < sources.size(); ++index) {
        const fs::path name = to_path(call_.sources[index]).filename();
        const std::string extension = call_.kind == "compile" ? plain : '.' + call_.kind;
        call_.outputs.emplace_back((folder / name).replace_extension(extension),
                                   Words{sources[index]});
      }
    }
  }

  const NvccOptions &options_;
  Call call_;
  Words files_;
  std::map<std::string, std::string> values_; // the last, by role
};

} // namespace

std::set<int> Call::archs() const {
  std::set<int> numbers;
  for (const std::string &word : split(join(arch_flags, ","), "_")) {
    numbers.insert(static_cast<int>(leading_number(word)));
  }
  numbers.erase(0);
  return numbers;
}

Call read_call(const NvccOptions &options, const CommandLine &line) {
  CallReader reader(options);
  reader.read(split_words(line.prepended), 0);
  reader.read(as_words(line.words), 0);
  reader.read(split_words(line.appended), 0);
  return reader.finish();
}

} // namespace gencode
