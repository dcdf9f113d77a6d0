#include "check/report.hpp"

#include "check/collect.hpp"
#include "tree/places.hpp"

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

// Returns whether it holds an image for another CPU too, and so was judged only for <gpus>.
bool add_operand(const Facts &facts, const std::string &name, const Inquiry &inquiry,
                 const Gpus &gpus, std::set<std::string> &reported, Report &report) {
  if (!path_exists(to_path(name))) {
    report.errors.push_back({name, "is missing: there is no such file, or it cannot be read."});
    return false;
  }
  show_progress("gencode: reading " + printable(name));
  Collection found =
      collect(name, inquiry.reading, cpu_of(gpus), inquiry.planned.empty() && !inquiry.plan);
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
    own.gpus = found.has_other_platform ? gpus : inquiry.gpus;
    own.policy.dispatch |= !needed_by.empty() && is_installed(to_path(binary.name));
    FileReport &file = report.files.emplace_back(examine(facts, std::move(binary), own));
    file.is_installed = was_packed || (!all_in(file.gpus, &GpuReport::is_ok) &&
                                       is_installed(to_path(file.binary.name)));
    append(file.notes, needed_by.empty() ? Words() : Words{needed_by + " loads it."});
  }
  if (!has_code && found.errors.empty()) {
    report.errors.push_back({name, why_nothing(found)});
  }
  append(report.errors, found.errors);
  append(report.warnings, found.warnings);
  return found.has_other_platform;
}

Report report_on(const Facts &facts, const Words &names, const Inquiry &inquiry) {
  Report report;
  std::set<std::string> reported;
  for (const std::string &name : names) {
    reported.insert(to_text(real_path(to_path(name))));
  }
  for (const std::string &name : names) {
    const std::vector<Gpus> groups = by_cpu(inquiry.gpus);
    if (add_operand(facts, name, inquiry, groups.empty() ? Gpus() : groups[0], reported, report) &&
        groups.size() > 1) {
      add_operand(facts, name, inquiry, groups[1], reported, report);
    }
  }
  return report;
}

void compare_with_old(const Facts &facts, const Inquiry &inquiry, Report &report) {
  const auto shipped = [](const FileReport &file) { return Shipped{file.binary, file.drivers}; };
  const Report read =
      report_on(facts, those_in(inquiry.old_names, std::not_fn(is_json_file)), inquiry);
  append(report.errors, read.errors);
  Release old = each_of(read.files, shipped);
  for (const std::string &name : those_in(inquiry.old_names, is_json_file)) {
    append(old, load_release(name));
  }
  if (!old.empty() && !report.files.empty()) {
    report.against = compare(facts, old, each_of(report.files, shipped), inquiry);
  }
}

// A package may carry other people's libraries, but those do not serve a GPU for it.
void find_unserved(const Facts &facts, const Inquiry &inquiry, Report &report) {
  const auto is_own = [&](const FileReport &file) {
    return !inquiry.plan || (file.by_plan && file.by_plan->is_of_plan);
  };
  Gpus gpus = inquiry.gpus;
  append(gpus, inquiry.plan ? inquiry.plan->gpus : Gpus());
  for (const Gpu &gpu : gpus) {
    if (!any_in(report.files, [&](const FileReport &file) {
          return is_own(file) &&
                 passes(judge(facts, file.binary, gpu), {true, true, inquiry.plan.has_value()});
        })) {
      add_once(report.unserved, gpu.title());
    }
  }
  const bool has_own = any_in(report.files, is_own);
  for (FileReport &file : report.files) {
    if (file.by_plan) {
      file.by_plan->is_ok &= has_own;
    }
  }
}

} // namespace

int check_command(const Facts &facts, const Words &names, const Inquiry &inquiry, bool wants_json) {
  Report report = report_on(facts, names, inquiry);
  if (inquiry.is_gate()) {
    find_unserved(facts, inquiry, report);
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
  return report.is_ok() ? 0 : 1;
}

} // namespace gencode
