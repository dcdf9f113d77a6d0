#include "check/command.hpp"

#include "base/lists.hpp"
#include "check/collect.hpp"
#include "check/saved.hpp"
#include "files/places.hpp"

#include <cstdio>

namespace gencode {
namespace {

void show_progress(const std::string &line) {
  if (stderr_is_terminal()) {
    static_cast<void>(std::fputs(('\r' + line + "\033[K").c_str(), stderr));
  }
}

// Why there is nothing to say of an operand that has given no code and no error.
std::string why_nothing(const Collection &found) {
  if (!found.is_one_file) {
    return "holds no file with CUDA code.";
  }
  return found.binaries.empty() ? "has no CUDA code." : "has no CUDA kernels, only empty images.";
}

void add_operand(const Facts &facts, const std::string &name, const Inquiry &inquiry,
                 std::set<std::string> &reported, Report &report) {
  if (!path_exists(to_path(name))) {
    report.errors.push_back({name, "is missing: there is no such file, or it cannot be read."});
    return;
  }
  show_progress("gencode: reading " + printable(name));
  Collection found = collect(name, inquiry.reading, cpu_of(inquiry.gpus),
                             inquiry.planned.empty() && !inquiry.plan);
  show_progress("");
  bool has_code = false;
  for (auto &[binary, was_packed, needed_by] : found.binaries) {
    resolve_device_links(facts, binary);
    has_code |= binary.has_code();
    if (!binary.has_code() || (!needed_by.empty() && !reported.insert(binary.name).second)) {
      continue;
    }
    // What is not named may be someone else's, and choose its kernels.
    Inquiry own = inquiry;
    own.allowed.dispatch |= !needed_by.empty() && is_installed(to_path(binary.name));
    FileReport &file = report.files.emplace_back(examine(facts, std::move(binary), own));
    file.is_installed = was_packed || (!file.is_ok() && is_installed(to_path(file.binary.name)));
    append(file.notes, needed_by.empty() ? Words() : Words{needed_by + " loads it."});
  }
  if (!has_code && found.errors.empty()) {
    report.errors.push_back({name, why_nothing(found)});
  }
  report.errors.insert(report.errors.end(), found.errors.begin(), found.errors.end());
  report.warnings.insert(report.warnings.end(), found.warnings.begin(), found.warnings.end());
}

Report report_on(const Facts &facts, const Words &names, const Inquiry &inquiry) {
  Report report;
  std::set<std::string> reported;
  for (const std::string &name : names) {
    reported.insert(to_text(real_path(to_path(name))));
  }
  for (const std::string &name : names) {
    add_operand(facts, name, inquiry, reported, report);
  }
  return report;
}

void compare_with_old(const Facts &facts, const Inquiry &inquiry, Report &report) {
  const Gpus gpus = gpus_to_compare(facts, inquiry.gpus, inquiry.driver);
  const auto release_of = [&](const Report &read) {
    Release release;
    for (const FileReport &file : read.files) {
      release.push_back(as_shipped(facts, file.binary, gpus, inquiry.allowed));
    }
    return release;
  };
  const Report read =
      report_on(facts, those_in(inquiry.old_names, std::not_fn(is_json_file)), inquiry);
  report.errors.insert(report.errors.end(), read.errors.begin(), read.errors.end());
  Release old = release_of(read);
  for (const std::string &name : those_in(inquiry.old_names, is_json_file)) {
    const Release saved = load_release(facts, name, gpus, inquiry.allowed);
    old.insert(old.end(), saved.begin(), saved.end());
  }
  if (!old.empty() && !report.files.empty()) {
    report.against = compare(facts, old, release_of(report), gpus);
  }
}

} // namespace

int check_command(const Facts &facts, const Words &names, const Inquiry &inquiry, bool wants_json) {
  Report report = report_on(facts, names, inquiry);
  // A package may carry other people's libraries, but not only those.
  if (inquiry.plan && !any_in(report.files, [](const FileReport &file) {
        return file.by_plan && file.by_plan->is_of_plan;
      })) {
    for (FileReport &file : report.files) {
      if (file.by_plan) {
        file.by_plan->is_ok = false;
      }
    }
  }
  if (!inquiry.old_names.empty()) {
    compare_with_old(facts, inquiry, report);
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
  print(wants_json ? "" : summary_of(facts, report, inquiry));
  return report.is_ok() ? 0 : 1;
}

} // namespace gencode
