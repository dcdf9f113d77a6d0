#include "cli/options.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace gencode {
namespace {

bool is_long_option(const std::string &word) {
  return starts_with(word, "--") && word.size() > 2 && word[2] >= 'a' && word[2] <= 'z';
}

class Parser {
public:
  explicit Parser(const std::string &command) : command_(command) {
    app_.set_help_flag();
    app_.allow_extras()->allow_windows_style_options(false);
    add_switch("--json", options_.wants_json);
    add_valued("--catalog", [this](const std::string &value) { options_.catalog = value; });
    if (command != "detect") {
      add_switch("--quick", options_.is_quick);
      add_valued("--driver", [this](const std::string &value) { options_.driver = value; });
      add_valued("--for", [this](const std::string &value) {
        options_.request += (options_.request.empty() ? "" : "\n") + value;
      });
    }
    if (command == "doctor") {
      add_switch("--verbose", options_.is_verbose);
      add_valued("--compiler", [this](const std::string &value) { options_.compiler = value; });
    } else if (command == "check") {
      add_check_options();
    }
  }

  Options parse(const Words &words) {
    const auto end = std::find(words.begin(), words.end(), "--");
    Words reversed(std::make_reverse_iterator(end), words.rend());
    for (const std::string &word : reversed) {
      // (CLI11 would take the next word for the value.)
      if (is_long_option(word) && word.find('=') == word.size() - 1) {
        throw WrongUsage(word.substr(0, word.size() - 1) + " needs a value.");
      }
    }
    try {
      app_.parse(reversed);
    } catch (const CLI::ParseError &problem) {
      const std::string text = problem.what();
      throw WrongUsage(contains(text, "missing")
                           ? text.substr(0, text.find(':')) + " needs a value."
                           : text + '.');
    }
    for (const std::string &word : app_.remaining()) {
      if (starts_with(word, "-") && word.size() > 1) {
        throw WrongUsage(command_ + " has no option " + in_quotes(word) + '.' +
                         (word[1] == '-' ? "" : " To leave a GPU out, write no" + word + '.'));
      }
      options_.operands.push_back(word);
    }
    options_.operands.insert(options_.operands.end(), end + (end == words.end() ? 0 : 1),
                             words.end());
    options_.operands.erase(std::remove(options_.operands.begin(), options_.operands.end(), ""),
                            options_.operands.end());
    return options_;
  }

private:
  void add_switch(const std::string &name, bool &value) {
    app_.add_flag(name, value)->disable_flag_override();
  }

  void add_valued(const std::string &name, const std::function<void(const std::string &)> &take) {
    const auto take_each = [name, take](const CLI::results_t &values) {
      for (const std::string &value : values) {
        // (Other tools' flags for GPUs are items.)
        if (value.empty() || (is_long_option(value) && name != "--for") ||
            (is_long_option(value) && !contains_any(value, {"=", " "}))) {
          throw WrongUsage(name + " needs a value.");
        }
        take(value);
      }
      return true;
    };
    app_.add_option(name, take_each)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  void add_check_options() {
    add_switch("--exact", options_.is_exact);
    add_switch("--sizes", options_.wants_sizes);
    add_switch("--allow-partial", options_.allows_partial);
    add_switch("--allow-dispatch", options_.allows_dispatch);
    add_switch("--x-just-built", options_.is_just_built);
    add_valued("--plan", [this](const std::string &path) { options_.plan = path; });
    add_valued("--against",
               [this](const std::string &name) { options_.old_names.push_back(name); });
    add_valued("--kernels", [this](const std::string &glob) { options_.kernels.push_back(glob); });
    for (const char *name : {"--minimal", "--strict", "--compress", "--ptx-only", "--as-listed"}) {
      app_.add_flag_callback(name, [this, name] { options_.planning.emplace_back(name); });
    }
    for (const char *name :
         {"--cuda", "--compiler", "--suffix", "--ptx", "--supports", "--requires", "--except"}) {
      add_valued(name, [this, name](const std::string &value) {
        options_.planning.push_back(name + ('=' + value));
      });
    }
  }

  std::string command_;
  CLI::App app_;
  Options options_;
};

void check_combinations(const std::string &command, const Options &options) {
  const auto refuse_if = [](bool is_wrong, const std::string &why) {
    if (is_wrong) {
      throw WrongUsage(why);
    }
  };
  refuse_if(command == "detect" && !options.operands.empty(), "detect takes no arguments.");
  refuse_if(command == "check" && options.operands.empty(),
            "check needs at least one argument that is not empty.");
  refuse_if(options.is_exact && options.request.empty(), "--exact needs the request in --for.");
  refuse_if(options.is_exact && !options.plan.empty(), "Give --exact or --plan, not both.");
  refuse_if(!options.kernels.empty() && options.request.empty(),
            "--kernels needs the GPUs in --for.");
  refuse_if(!options.kernels.empty() && options.is_quick,
            "--quick does not look at kernels, so it cannot go with --kernels.");
  for (const std::string &option : options.planning) {
    refuse_if(!options.is_exact && option != "--compress",
              "check takes " + option.substr(0, option.find('=')) + " only with --exact.");
  }
}

} // namespace

Options parse_options(const std::string &command, const Words &words) {
  Options options = Parser(command).parse(words);
  check_combinations(command, options);
  return options;
}

} // namespace gencode
