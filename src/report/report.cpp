#include "report/report.hpp"

#include "base/record.hpp"

namespace gencode {
namespace {

std::string powershell_word(const std::string &word) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyz0123456789_-+=./:";
  const bool is_plain = !word.empty() && lower(word).find_first_not_of(plain) == std::string::npos;
  return is_plain ? word : '\'' + replaced(word, "'", "''") + '\'';
}

std::string powershell_line(const Words &words, const Words &settings) {
  Words statements;
  for (const std::string &setting : settings) {
    const Size equals = setting.find('=');
    const std::string value = replaced(setting.substr(equals + 1), "'", "''");
    statements.push_back("${env:" + setting.substr(0, equals) +
                         "} = " + (value.empty() ? "$null" : '\'' + value + '\''));
  }
  if (!words.empty()) {
    statements.push_back("& " + join(each_of(words, powershell_word), " "));
  }
  return join(statements, "; ");
}

std::string posix_line(const Words &words, const Words &settings) {
  Words line;
  for (const std::string &setting : settings) {
    const std::string name = setting.substr(0, setting.find('='));
    const std::string value = setting.substr(name.size() + 1);
    line.push_back(value.empty()
                       ? "unset " + name
                       : (words.empty() ? "export " : "") + name + '=' + shell_word(value));
  }
  append(line, each_of(words, shell_word));
  return join(line, " ");
}

} // namespace

std::string painted(const Cell &cell) {
  constexpr const char *colours[] = {"", "\033[32m", "\033[33m", "\033[1;31m"};
  return cell.tone != Tone::plain && shows_colour()
             ? colours[static_cast<int>(cell.tone)] + cell.text + "\033[0m"
             : cell.text;
}

std::string paragraph(const std::string &start, const std::string &text) {
  constexpr Size deepest = 40;
  const std::string indent(start.size() > deepest ? 4 : start.size(), ' ');
  return join(wrap(printable(start + text), indent), "\n") + '\n';
}

std::string grid(std::vector<std::vector<Cell>> rows) {
  constexpr Size widest_cell = 44;
  std::vector<Size> widths(rows.front().size());
  for (std::vector<Cell> &row : rows) {
    for (Size column = 0; column < row.size(); ++column) {
      // The end of a path tells most.
      std::string &text = row[column].text;
      text = printable(
          text.size() > widest_cell ? "..." + text.substr(text.size() - widest_cell + 3) : text);
      widths[column] = std::max<Size>(widths[column], text.size());
    }
  }
  std::string table;
  for (Size first = 1, end = 1; first < widths.size(); first = end) {
    for (Size used = widths[0]; end < widths.size() && used + 2 + widths[end] <= widest_line;) {
      used += 2 + widths[end++];
    }
    table += first > 1 ? "\n" : "";
    for (const std::vector<Cell> &row : rows) {
      std::string line = row[0].text + std::string(widths[0] - row[0].text.size(), ' ');
      for (Size column = first; column < end; ++column) {
        line +=
            std::string(2 + widths[column] - row[column].text.size(), ' ') + painted(row[column]);
      }
      table += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
  }
  return table;
}

Step command_step(const std::string &text, const Words &words, bool is_windows,
                  const Words &settings) {
  return is_windows ? Step{text + " In PowerShell:", powershell_line(words, settings)}
                    : Step{text, posix_line(words, settings)};
}

Words build_switches(const std::string &package) {
  Words switches;
  for (const Record &row : read_table("build_switches")) {
    for (const std::string &glob : split(row.text("packages"), " ")) {
      if (package.empty() || matches_glob(package, glob)) {
        add_once(switches, row.text("switch"));
      }
    }
  }
  return switches;
}

} // namespace gencode
