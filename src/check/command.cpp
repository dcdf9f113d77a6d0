#include "check/command.hpp"

#include "base/lists.hpp"
#include "files/places.hpp"

#include <cstdio>

namespace gencode {
namespace {

void show_progress(const std::string &line) {
  if (stderr_is_terminal()) {
    static_cast<void>(std::fputs(('\r' + line + "\033[K").c_str(), stderr));
  }
}

// Why there is nothing to say of <path>, whose <reading> has given no code and no error.
std::string why_nothing(const fs::path &path, const std::string &name, const Reading &reading) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    return "holds no file with CUDA code.";
  }
  if (any_in(reading.binaries, [&](const Binary &binary) { return binary.name == name; })) {
    return "has no CUDA kernels, only empty images.";
  }
  return is_packed(kind_of(View::open(path).first(head_size).string(), name))
             ? "holds no file with CUDA code."
             : "has no CUDA code.";
}

void add_operand(const Facts &facts, const std::string &name, const Inquiry &inquiry,
                 Report &report) {
  const fs::path path = to_path(name);
  if (!path_exists(path)) {
    report.errors.push_back({name, "is missing: there is no such file, or it cannot be read."});
    return;
  }
  Reading reading;
  show_progress("gencode: reading " + printable(name));
  read_path(path, name, inquiry.reading, reading);
  show_progress("");
  const Size before = report.files.size();
  for (FoundBinary &binary : reading.binaries) {
    resolve_device_links(facts, binary);
    if (binary.has_code()) {
      const bool was_packed = binary.was_packed;
      FileReport &file = report.files.emplace_back(examine(facts, std::move(binary), inquiry));
      file.is_installed = was_packed || (!file.is_ok() && is_installed(to_path(file.binary.name)));
    }
  }
  if (report.files.size() == before && reading.errors.empty()) {
    report.errors.push_back({name, why_nothing(path, name, reading)});
  }
  report.errors.insert(report.errors.end(), reading.errors.begin(), reading.errors.end());
  report.warnings.insert(report.warnings.end(), reading.warnings.begin(), reading.warnings.end());
}

} // namespace

int check_command(const Facts &facts, const Words &names, const Inquiry &inquiry, bool wants_json) {
  Report report;
  for (const std::string &name : names) {
    add_operand(facts, name, inquiry, report);
  }
  for (const std::string &glob : inquiry.reading.globs) {
    if (!any_in(report.files,
                [&](const FileReport &file) { return file.binary.has_kernel(glob); })) {
      report.errors.push_back({"", "--kernels " + in_quotes(glob) + " matches no kernel."});
    }
  }
  print(wants_json ? as_json(report, inquiry).str() + '\n' : as_text(facts, report, inquiry));
  for (const Problem &warning : report.warnings) {
    remark(printable("warning: " + in_quotes(warning.path) + ' ' + warning.message));
  }
  for (const Problem &error : report.errors) {
    remark(printable((error.path.empty() ? "" : in_quotes(error.path) + ' ') + error.message));
  }
  print(wants_json ? "" : summary_of(report, inquiry));
  return report.is_ok() ? 0 : 1;
}

} // namespace gencode
