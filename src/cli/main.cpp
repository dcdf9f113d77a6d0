#include "cli/cli.hpp"

#include "base/process.hpp"
#include "base/record.hpp"
#include "doctor/detect/detection.hpp"
#include "doctor/detect/probe.hpp"
#include "run/run.hpp"

#include <cstdio>

namespace gencode {
namespace {

// Each command has a page of help.
std::string_view help_for(const std::string &command) {
  return data_file("help/" + command + ".txt");
}

// Puts the standard input in the place of a -, among the first <count> of <words>.
void read_standard_input(Words &words, Size count) {
  constexpr Size most = 70000; // a little more than a request may be long
  for (Size index = 0; index < count; ++index) {
    if (std::string &word = words[index]; word == "-" || word == "--for=-") {
      std::string text(most, '\0');
      text.resize(std::fread(text.data(), 1, most, stdin));
      if (is_utf16(text)) {
        throw std::runtime_error("The standard input is in UTF-16.\n  Save it as UTF-8.");
      }
      word.back() = '\n';
      word += replaced(text, std::string_view("\0", 1), "");
      return;
    }
  }
}

int run_command(Words words, const Bridge &bridge) {
  const Words own(words.begin(), std::find(words.begin(), words.end(), "--"));
  const auto has = [&](std::initializer_list<std::string_view> options) {
    return any_in(own, [&](const std::string &word) { return is_one_of(word, options); });
  };
  if (words.empty()) {
    static_cast<void>(std::fputs(std::string(help_for("gencode")).c_str(), stderr));
    return 2;
  }
  const std::string command = words[0];
  if (command == "help" || has({"--help", "-h"})) {
    const std::string_view page = help_for(words[command == "help" && words.size() > 1 ? 1 : 0]);
    print(std::string(page.empty() ? help_for("gencode") : page));
    return 0;
  }
  if (has({"--version"})) {
    print("gencode " + std::string(data_file("version.txt")));
    return 0;
  }
  const bool prints_path = has({"--print-inject", "--print-cmake-dir"});
  if (!prints_path) {
    require_command(command);
  }
  read_standard_input(words, own.size());
  if (!prints_path && is_one_of(command, {"check", "doctor", "detect"})) {
    const Options options = parse_options(command, {words.begin() + 1, words.end()});
    if (command == "detect") {
      return detect_command(options.has("json"));
    }
    return command == "check" ? do_check(options, bridge) : do_doctor(options, bridge);
  }
  if (!prints_path && command == "run") {
    return do_run(words, bridge);
  }
  // See _gencode_cli_refusal.
  const bool feeds_compiler = command == "flags" && !stdout_is_terminal();
  if (feeds_compiler && !bridge.missing().empty()) {
    print("--gencode-refused:gencode_flags_needs_CMake_and_the_whole_package\n");
  }
  bridge.require("gencode " + command, "check, doctor and detect work without it.");
  const Reply reply = bridge.ask(words);
  print(feeds_compiler || !starts_with(reply.answer, "--gencode-refused") ? reply.answer : "");
  return reply.status;
}

// Someone has put this program beside an application, and clicked on it.
int diagnose_own_folder(const Bridge &bridge) {
  int status = 1;
  try {
    status = run_command({"doctor", to_text(own_program().parent_path())}, bridge);
  } catch (const std::exception &problem) {
    remark(problem.what());
  }
  print("\nPress Enter to close this window.\n");
  static_cast<void>(std::getchar());
  return status;
}

int dispatch(const Words &arguments) {
  const std::string name = lower(to_text(to_path(arguments.at(0)).stem()));
  Words words(arguments.begin() + 1, arguments.end());
  const std::string first = words.empty() ? "" : words[0];
  if (name == "cmake" || first == "--x-call") {
    return stand_in(arguments);
  }
  if (first == "--x-probe") {
    probe::report();
    return 0;
  }
  if (first == "--x-job") {
    return do_job(to_path(words.at(1)));
  }
  const Bridge bridge(first == "--x-root" ? real_path(to_path(words.at(1))) : fs::path());
  words.erase(words.begin(), words.begin() + (first == "--x-root" ? 2 : 0));
  if (words.empty() && has_own_window()) {
    return diagnose_own_folder(bridge);
  }
  if (name == "gencode-doctor") {
    words.insert(words.begin(), "doctor");
  }
  return run_command(words, bridge);
}

} // namespace

int cli_main(const Words &arguments) {
  try {
    return dispatch(arguments);
  } catch (const WrongUsage &problem) {
    remark(printable(problem.what()) + "\n  See gencode --help.");
    return 2;
  } catch (const Exit &exit) {
    return end_as(exit.ending);
  }
}

} // namespace gencode
