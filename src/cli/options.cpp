#include "cli/cli.hpp"

#include <CLI/CLI.hpp>

namespace gencode {
namespace {

// " Did you mean ...?" with the one of <names> that starts as <word> does, or is a slip of the
// finger away; else "".
std::string suggestion(const std::string &word, const Words &names) {
  const auto without_one = [](const std::string &text) {
    Words all = {text};
    for (Size at = 0; at < text.size(); ++at) {
      all.push_back(std::string(text).erase(at, 1));
    }
    return all;
  };
  constexpr Size longest = 40;
  const std::string typed = lower(word.substr(0, std::min<Size>(longest, word.find('='))));
  for (const std::string &name : names) {
    const Words slips = without_one(name);
    if (any_in(without_one(typed), [&](const auto &one) { return is_in(slips, one); }) ||
        (typed.size() > 3 && (starts_with(name, typed) || starts_with(typed, name)))) {
      return " Did you mean " + name + '?';
    }
  }
  return "";
}

// CLI11 would take any next word for the value of <name>. Other tools' flags for GPUs are items.
void require_value(const std::string &name, const Words &words) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string next = word + 1 == words.end() ? "" : word[1];
    const bool is_option =
        starts_with(next, "--") && !(name == "--for" && contains_any(next, {"=", " "}));
    if (*word == name + '=' || (*word == name && (next.empty() || is_option))) {
      throw WrongUsage(name + " needs a value.");
    }
  }
}

// A word that is left over and looks like an option is none of the command's <names>.
void refuse_option(const std::string &command, const std::string &word, const Words &names) {
  if (starts_with(word, "-") && word.size() > 1) {
    const std::string hint = suggestion(word, names);
    throw WrongUsage(
        join({command, "has no option", in_quotes(word) + '.'}, " ") +
        (hint.empty() && word[1] != '-' ? " To leave a GPU out, write no" + word + '.' : hint));
  }
}

void check_combinations(const std::string &command, const Options &options) {
  const auto refuse_if = [](bool is_wrong, const std::string &why) {
    if (is_wrong) {
      throw WrongUsage(why);
    }
  };
  const bool has_operand = !options.operands.empty() || !options.rest.empty();
  refuse_if(command == "detect" && has_operand, "detect takes no arguments.");
  refuse_if(command == "check" && !has_operand,
            "check needs at least one argument that is not empty.");
  refuse_if(command == "doctor" && !options.operands.empty() && !options.rest.empty(),
            "Give doctor a place to read, or a command after --, but not both.");
  refuse_if(options.has("exact") && !options.has("for"), "--exact needs the request in --for.");
  refuse_if(options.has("exact") && options.has("plan"), "Give --exact or --plan, not both.");
  refuse_if(options.has("kernels") && !options.has("for"), "--kernels needs the GPUs in --for.");
  refuse_if(options.has("kernels") && options.has("quick"),
            "--quick does not look at kernels, so it cannot go with --kernels.");
  for (const std::string &option : options.planning) {
    refuse_if(!options.has("exact") && option != "--compress",
              "check takes " + option.substr(0, option.find('=')) + " only with --exact.");
  }
}

} // namespace

void require_command(const std::string &word) {
  Words names;
  for (const Record &row : read_table("commands")) {
    append(names, row.text("name") == "(command)" ? Words{row.text("commands")} : Words());
  }
  if (!is_in(names, word)) {
    throw WrongUsage(in_quotes(word) + " is not a command." + suggestion(word, names));
  }
}

Options parse_options(const std::string &command, const Words &words) {
  Options options;
  const auto end = std::find(words.begin(), words.end(), "--");
  options.rest.assign(end == words.end() ? end : end + 1, words.end());
  const Words own(words.begin(), end);
  CLI::App app;
  app.set_help_flag();
  app.allow_extras()->allow_windows_style_options(false);
  Words names;
  for (const Record &row : read_table("commands")) {
    const Words commands = split(row.text("commands"), " ~");
    if (!is_in(commands, command) || starts_with(row.text("name"), "(")) {
      continue;
    }
    const std::string name = names.emplace_back("--" + row.text("name"));
    const bool plans = command == "check" && is_in(commands, "export") && name != "--catalog";
    const auto take = [&options, name, plans](const std::string &value) {
      options.given.add(name.substr(2), value);
      if (plans) {
        options.planning.push_back(value.empty() ? name : join({name, value}, "="));
      }
    };
    if (row.text("value").empty()) {
      app.add_flag_callback(name, [take] { take(""); })->disable_flag_override();
      continue;
    }
    require_value(name, own);
    app.add_option(name)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)->each(take);
  }
  try {
    app.parse(Words(own.rbegin(), own.rend()));
  } catch (const CLI::ParseError &problem) {
    throw WrongUsage(problem.what() + std::string("."));
  }
  for (const std::string &word : app.remaining()) {
    refuse_option(command, word, names);
    append(options.operands, word.empty() ? Words() : Words{word});
  }
  check_combinations(command, options);
  return options;
}

} // namespace gencode
