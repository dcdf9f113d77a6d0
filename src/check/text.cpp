// The report of `gencode check`, for people.
#include "base/lists.hpp"
#include "check/report.hpp"
#include "judge/phrases.hpp"
#include "model/kernel_names.hpp"

namespace gencode {
namespace {

constexpr Size widest_detail = 200;
constexpr Size most_named = 5;

Words head_of(const FileReport &file, bool is_quick) {
  const Totals &totals = file.totals;
  std::string what = count_of(totals.kernels, "kernel");
  if (totals.unread_units > 0 || totals.kernels == 0) {
    const std::string units = count_of(totals.units, "unit");
    what = is_quick || totals.kernels == 0 ? units : what + " read, of " + units;
  }
  const std::string images = join(names_of(totals.images), " ");
  return wrap(file.binary.name + ": " + what + (images.empty() ? "" : " in " + images), "    ");
}

std::string advice_for(const FileReport &file, const GpuReport &report) {
  const std::string item = in_quotes(report.gpu.item);
  const std::string arch = "sm_" + std::to_string(report.gpu.number);
  const std::string toolkit = "CUDA " + std::to_string(report.gpu.driver.major);
  const bool is_too_new = report.verdict.runtime_is_too_new;
  if (!report.needs_other_build) {
    return is_too_new ? "or use a build from " + toolkit : "";
  }
  if (file.is_installed) {
    return "you need another build of it, one for " + item + " (" + arch + ')' +
           (is_too_new ? " from " + toolkit : "");
  }
  return (report.verdict.outcome == Outcome::partial
              ? "build those sources for " + item + " too"
              : "add " + item + " (" + arch + ") to the build") +
         (is_too_new ? ", and make it with " + toolkit : "");
}

std::string explanation(const Facts &facts, const FileReport &file, const GpuReport &report) {
  const Verdict &verdict = report.verdict;
  const bool is_partial = verdict.outcome == Outcome::partial;
  Words phrases;
  if (verdict.outcome <= Outcome::ptx) {
    phrases.push_back(join(names_of(verdict.images), ", "));
  } else if (is_partial && verdict.missing.kernels > 0) {
    phrases.push_back(std::to_string(verdict.missing.kernels) + " of " +
                      std::to_string(file.totals.kernels) + " kernels missing");
  }
  if (is_partial && verdict.missing_units > 0) {
    phrases.push_back("no image in " + std::to_string(verdict.missing_units) + " of " +
                      std::to_string(file.totals.units) + " units");
  }
  if (verdict.is_mostly_hollow && is_partial) {
    phrases.emplace_back("nearly all of its kernels are hollow");
  } else if (verdict.lacks_selected && is_partial) {
    phrases.emplace_back("a kernel that --kernels names is not real");
  }
  if (report.oldest_driver.is_known()) {
    phrases.push_back("needs a driver for " + facts.driver_name(report.oldest_driver) +
                      " or later");
  }
  if (verdict.dispatches() && !verdict.lacks_selected) {
    phrases.emplace_back("all the widest units serve it, so the rest may be for other GPUs");
  }
  if (const std::string advice = advice_for(file, report); !advice.empty()) {
    phrases.push_back(advice);
  }
  return join(phrases, "; ");
}

Words details_of(const GpuReport &report) {
  Words details = describe_selected(report.verdict);
  if (details.size() > most_named) {
    details.at(most_named) = "and " + std::to_string(details.size() - most_named) + " more";
    details.resize(most_named + 1);
  }
  for (const std::string &note : report.notes) {
    append(details, wrap(note, "  "));
  }
  if (report.verdict.outcome == Outcome::partial &&
      !(report.is_ok && report.verdict.dispatches())) {
    append(details, report.verdict.missing.names);
    for (const std::string &member : report.verdict.missing.members) {
      details.push_back("in " + member);
    }
  }
  return details;
}

Words gpu_lines(const Facts &facts, const FileReport &file) {
  std::vector<Words> table;
  for (const GpuReport &report : file.gpus) {
    table.push_back({report.gpu.label, report.gpu.capability, outcome_name(report.verdict.outcome),
                     explanation(facts, file, report)});
  }
  const Words rows = columns(table, "  ");
  Words lines;
  for (Size index = 0; index < rows.size(); ++index) {
    append(lines, wrap(rows[index], "      "));
    for (const std::string &detail : details_of(file.gpus[index])) {
      lines.push_back("      " + detail);
    }
  }
  return lines;
}

Words capability_lines(const Facts &facts, const FileReport &file) {
  const std::pair<Outcome, const char *> titles[] = {
      {Outcome::sass, "Runs on"},
      {Outcome::ptx, "Runs, after a compile at load time, on"},
      {Outcome::partial, "Runs in part on"},
      {Outcome::uncertain, "May run on"},
      {Outcome::none, "Does not run on"}};
  std::vector<Words> table;
  Words sentences;
  for (const auto &[outcome, title] : titles) {
    Words capabilities;
    Words products;
    for (const auto &[number, own] : file.capabilities) {
      const std::string &product = facts.architecture(number).well_known;
      append(capabilities, own == outcome ? Words{dotted(number)} : Words());
      append(products, own == outcome && !product.empty() ? Words{product} : Words());
    }
    if (file.later == outcome) {
      capabilities.push_back((capabilities.empty() ? "all after " : "and all after ") +
                             dotted(file.capabilities.rbegin()->first));
    }
    if (!capabilities.empty() && outcome != Outcome::none) {
      table.push_back({outcome_name(outcome), join(capabilities, " ")});
    }
    if (!products.empty()) {
      sentences.push_back(std::string("  ") + title + ' ' + join(products, ", ") + '.');
    }
  }
  Words lines = columns(table, "  ");
  append(lines, sentences);
  for (Size index = 0; index < file.unread.size() && index < 3; ++index) {
    lines.push_back("  note: " + file.unread[file.unread.size() - 1 - index]);
  }
  return lines;
}

Words exactness_lines(const Exactness &exactness, const Images &planned) {
  Words lines = {(exactness.is_ok ? "  exact: it holds just " : "  not exact: the request gives ") +
                 join(names_of(planned), " ")};
  for (const auto &[title, images] : {std::pair{"it lacks ", &exactness.missing},
                                      {"it also holds ", &exactness.surplus},
                                      {"some of its code lacks ", &exactness.uneven}}) {
    if (!images->empty()) {
      lines.push_back(std::string("      ") + title + join(names_of(*images), " "));
    }
  }
  return lines;
}

Words plan_lines(const PlanVerdict &held) {
  if (held.is_of_plan && held.is_ok) {
    return {"  plan: each group holds its planned images"};
  }
  Words lines = {held.is_ok ? "  plan: it is of another build, and serves each GPU"
                 : held.is_of_plan
                     ? "  not as planned: some of its code is stale, or of another build"
                     : "  not as planned: it is stale, or of another build"};
  for (const auto &[title, names] : {std::pair{"it lacks ", names_of(held.missing)},
                                     {"it also holds ", names_of(held.surplus)},
                                     {"no planned image or SASS for ", held.unserved}}) {
    append(lines, names.empty() || held.is_ok
                      ? Words()
                      : Words{std::string("      ") + title + join(names, ", ")});
  }
  return lines;
}

Words size_lines(const Binary &binary) {
  Words lines;
  const auto add = [&lines](const char *title, const std::vector<Sized> &sizes) {
    std::vector<Words> table;
    table.reserve(sizes.size());
    for (const Sized &size : sizes) {
      table.push_back({readable_size(size.bytes), demangle(size.name)});
    }
    if (!table.empty()) {
      lines.push_back(std::string("  ") + title + ':');
      append(lines, columns(table, "    "));
    }
  };
  add("bytes of each image, as stored", image_sizes(binary));
  add("largest units, as stored", binary.largest_units);
  add("largest kernels, unpacked", binary.largest_kernels);
  return lines;
}

Words file_lines(const Facts &facts, const FileReport &file, const Inquiry &inquiry) {
  const bool is_gate = inquiry.plan || !inquiry.old_names.empty();
  Words body =
      inquiry.gpus.empty() && !is_gate ? capability_lines(facts, file) : gpu_lines(facts, file);
  append(body, file.by_plan ? plan_lines(*file.by_plan) : Words());
  if (file.exactness) {
    append(body, exactness_lines(*file.exactness, inquiry.planned));
  }
  if (inquiry.wants_sizes) {
    append(body, size_lines(file.binary));
  }
  for (const std::string &note : file.notes) {
    body.push_back("  note: " + note);
  }
  Words lines = head_of(file, inquiry.reading.is_quick);
  for (const std::string &line : body) {
    lines.push_back(shorten(line, widest_detail));
  }
  return lines;
}

std::string as_lines(const Words &lines) {
  std::string text;
  for (const std::string &line : lines) {
    text += printable(line) + '\n';
  }
  return text;
}

template <class Test> Words files_where(const Report &report, Test test) {
  Words names;
  for (const FileReport &file : report.files) {
    if (test(file)) {
      names.push_back(file.binary.name);
    }
  }
  return names;
}

} // namespace

std::string as_text(const Facts &facts, const Report &report, const Inquiry &inquiry) {
  // What fails comes last, where the eye lands.
  std::string text;
  for (const bool is_ok : {true, false}) {
    for (const FileReport &file : report.files) {
      text += file.is_ok() == is_ok ? as_lines(file_lines(facts, file, inquiry)) : "";
    }
  }
  return text;
}

std::string summary_of(const Facts &facts, const Report &report, const Inquiry &inquiry) {
  if (report.against) {
    return as_lines(report.against->lines(facts));
  }
  const Size count = report.files.size();
  if (count == 0 || count + report.errors.size() < 2 || inquiry.gpus.empty()) {
    return "";
  }
  std::vector<Words> table;
  for (Size index = 0; index < inquiry.gpus.size(); ++index) {
    const Words failing =
        files_where(report, [index](const FileReport &file) { return !file.gpus[index].is_ok; });
    const std::string outcome =
        failing.size() == 1 ? "1 fails: " : std::to_string(failing.size()) + " fail: ";
    table.push_back({inquiry.gpus[index].label, inquiry.gpus[index].capability,
                     failing.empty() ? "all pass" : outcome + some_of(failing, 3)});
  }
  Words lines = {"", "Summary of " + count_of(count, "file") + " with GPU code:"};
  for (const std::string &row : columns(table, "  ")) {
    append(lines, wrap(row, "      "));
  }
  const Words inexact = files_where(report, std::not_fn(&FileReport::is_as_planned));
  if (!inexact.empty()) {
    append(lines, wrap("  not as planned: " + some_of(inexact, 3), "      "));
  }
  Words unread;
  for (const Problem &error : report.errors) {
    append(unread, error.path.empty() ? Words() : Words{error.path});
  }
  if (!unread.empty()) {
    append(lines, wrap("  not checked: " + some_of(unread, 3), "      "));
  }
  return as_lines(lines);
}

} // namespace gencode
