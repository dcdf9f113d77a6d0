// The report of `gencode check`, for people: a block for one file, and a table for several.
#include "check/report.hpp"
#include "judge/phrases.hpp"
#include "report/report.hpp"
#include "tree/tree.hpp"

namespace gencode {
namespace {

constexpr Size most_named = 5;

// A template's name may be thousands of letters long.
std::string short_name(const std::string &kernel) {
  constexpr Size longest = 70;
  return kernel.size() <= longest ? kernel : shorten(bare_name(kernel), longest) + "<...>";
}

Tone tone_of(Outcome outcome, bool is_ok) {
  return outcome == Outcome::sass ? Tone::good : is_ok ? Tone::doubtful : Tone::bad;
}

std::string advice_for(const FileReport &file, const GpuReport &report) {
  const std::string item = in_quotes(report.gpu.item);
  const std::string arch = "sm_" + std::to_string(report.gpu.number);
  const std::string toolkit = "CUDA " + std::to_string(report.gpu.driver.major);
  const bool is_too_new = report.verdict.has(Reason::runtime_too_new);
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

// What falls short, and what to do, as the rest of a sentence that starts with the file.
Words shortfalls(const Facts &facts, const FileReport &file, const GpuReport &report) {
  const Verdict &verdict = report.verdict;
  Words phrases;
  if (verdict.missing.units + verdict.missing.kernels > 0 && verdict.outcome > Outcome::ptx &&
      judge(facts, file.binary, numbered_gpu(report.gpu.number)).outcome > Outcome::ptx) {
    phrases.push_back(describe_lack(facts, file.binary, verdict, report.gpu));
  }
  if (verdict.is_mostly_hollow && verdict.outcome == Outcome::partial) {
    phrases.emplace_back("has little but placeholders for this GPU");
  } else if (verdict.lacks_selected && verdict.outcome == Outcome::partial) {
    phrases.emplace_back("lacks a kernel that --kernels names");
  }
  if (report.oldest_driver.is_known()) {
    phrases.push_back("needs a driver for " + facts.driver_name(report.oldest_driver) +
                      " or later");
  }
  if (verdict.dispatches() && !verdict.lacks_selected) {
    phrases.emplace_back("its general code runs, so the rest may be for other GPUs");
  }
  return phrases;
}

Words details_of(const GpuReport &report) {
  Words details = describe_selected(report.verdict);
  if (details.size() > most_named) {
    details.at(most_named) = "and " + std::to_string(details.size() - most_named) + " more";
    details.resize(most_named + 1);
  }
  append(details, report.notes);
  if (const Totals &missing = report.verdict.missing;
      report.verdict.outcome == Outcome::partial &&
      !(report.is_ok && report.verdict.dispatches())) {
    Words names;
    for (const std::string &name : missing.names) {
      add_once(names, short_name(name));
    }
    append(names, each_of(missing.members, [](auto &member) { return "in " + member; }));
    append(details, names.empty() ? Words() : Words{"missing: " + join(names, ", ")});
  }
  return details;
}

std::string gpu_lines(const Facts &facts, const FileReport &file) {
  const Words starts = columns(
      each_of(
          file.gpus,
          [](const GpuReport &one) {
            return Words{one.gpu.label, one.gpu.capability, outcome_name(one.verdict.outcome), "|"};
          }),
      "  ");
  std::string text;
  for (Size index = 0; index < starts.size(); ++index) {
    const GpuReport &report = file.gpus[index];
    const Outcome outcome = report.verdict.outcome;
    Words phrases = {outcome <= Outcome::ptx ? join(names_of(report.verdict.images), ", ") : ""};
    append(phrases, shortfalls(facts, file, report));
    phrases.push_back(report.is_ok ? "" : advice_for(file, report));
    const std::string word = std::string("  ") + outcome_name(outcome) + ' ';
    text +=
        replaced(paragraph(starts[index].substr(0, starts[index].size() - 1),
                           join(those_in(phrases, [](auto &one) { return !one.empty(); }), "; ")),
                 word, painted({word, tone_of(outcome, report.is_ok)}));
    for (const std::string &detail : details_of(report)) {
      text += paragraph("      ", detail);
    }
  }
  return text;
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

Words plan_lines(const PlanVerdict &held, const Inquiry &inquiry) {
  const std::string planned = join(names_of(inquiry.planned), " ");
  if (held.is_ok) {
    return {!inquiry.plan     ? "  exact: it holds just " + planned
            : held.is_of_plan ? "  plan: each group holds its planned images"
                              : "  plan: it is of another build, and serves each GPU"};
  }
  Words lines = {!inquiry.plan     ? "  not exact: the request gives " + planned
                 : held.is_of_plan ? "  not as planned: some of its code is stale, or cannot run"
                                   : "  not as planned: it is stale, or of another build"};
  for (const auto &[title, names] : {std::pair{"it lacks ", names_of(held.missing)},
                                     {"it also holds ", names_of(held.surplus)},
                                     {"some of its code lacks ", names_of(held.uneven)},
                                     {"some of its code does not serve ", held.unserved}}) {
    append(lines,
           names.empty() ? Words() : Words{std::string("      ") + title + join(names, ", ")});
  }
  return lines;
}

Words size_lines(const FileReport &file) {
  Words lines;
  for (const auto &[title, sizes] :
       {std::pair{"  bytes of each image, as stored:", image_sizes(file.binary)},
        {"  largest units, as stored:", file.binary.largest_units},
        {"  largest kernels, unpacked:", file.binary.largest_kernels}}) {
    append(lines, sizes.empty() ? Words() : Words{title});
    append(lines,
           columns(each_of(sizes,
                           [](const Sized &one) {
                             return Words{readable_size(one.bytes), short_name(demangle(one.name))};
                           }),
                   "    "));
  }
  if (!file.gpus.empty()) {
    lines.push_back("  unused: none of these GPUs loads " + readable_size(file.unused_bytes));
  }
  return lines;
}

std::string as_lines(const Words &lines) {
  std::string text;
  for (const std::string &line : lines) {
    const std::string indent(std::min(line.size(), line.find_first_not_of(' ')) + 2, ' ');
    text += join(wrap(printable(line), indent), "\n") + '\n';
  }
  return text;
}

std::string one_file(const Facts &facts, const FileReport &file, const Inquiry &inquiry) {
  const Totals &totals = file.totals;
  std::string what = count_of(totals.kernels, "kernel");
  if (totals.unread_units > 0 || totals.kernels == 0) {
    const std::string units = count_of(totals.units, "unit");
    what = inquiry.reading.is_quick || totals.kernels == 0 ? units : what + " read, of " + units;
  }
  const std::string images = join(names_of(totals.images), " ");
  Words rest = inquiry.gpus.empty() && !inquiry.is_gate() ? capability_lines(facts, file) : Words();
  append(rest, file.by_plan ? plan_lines(*file.by_plan, inquiry) : Words());
  append(rest, inquiry.wants_sizes ? size_lines(file) : Words());
  append(rest, each_of(file.notes, [](const std::string &note) { return "  note: " + note; }));
  return as_lines({file.binary.name + ": " + what + (images.empty() ? "" : " in " + images)}) +
         gpu_lines(facts, file) + as_lines(rest);
}

Cell cell_of(const FileReport &file, const Gpu &gpu) {
  constexpr const char *words[] = {"yes", "PTX", "MAYBE", "PART", "NONE"};
  if (const auto known = file.capabilities.find(gpu.number); known != file.capabilities.end()) {
    return {known->second == Outcome::none ? "-" : words[static_cast<int>(known->second)]};
  }
  for (const auto &[own, verdict, is_ok, driver, needs_build, notes] : file.gpus) {
    if (own.title() == gpu.title()) {
      const Outcome outcome = outcome_under(verdict, {false, is_ok});
      const bool has_image = outcome == Outcome::sass && !verdict.general_images.empty();
      return {(has_image ? verdict.general_images.rbegin()->arch_name()
                         : words[static_cast<int>(outcome)]) +
                  (is_ok && verdict.outcome > Outcome::ptx ? "*" : ""),
              tone_of(outcome, is_ok)};
    }
  }
  return {};
}

// GPUs that fail in the same way share a line.
Words explanations(const Facts &facts, const FileReport &file, const std::string &name,
                   const Inquiry &inquiry) {
  std::map<std::string, Words> gpus_of_cause;
  for (const GpuReport &report : file.gpus) {
    if (report.verdict.lacks_selected || (!report.is_ok && inquiry.old_names.empty())) {
      Words phrases = shortfalls(facts, file, report);
      append(phrases, details_of(report));
      append(phrases, !report.needs_other_build
                          ? Words()
                          : Words{file.is_installed ? "you need another build of it"
                                                    : "add that to its build"});
      gpus_of_cause[join(phrases, "; ")].push_back(report.gpu.title());
    }
  }
  Words lines = each_of(gpus_of_cause, [&](const auto &cause) {
    return name + " on " + listed(cause.second) + ": " + cause.first + '.';
  });
  if (file.by_plan && !file.by_plan->is_ok) {
    lines.push_back(name + ':');
    append(lines, plan_lines(*file.by_plan, inquiry));
  }
  append(lines, each_of(file.notes, [&](const auto &note) { return name + ": " + note; }));
  append(lines, each_of(file.unread, [&](const auto &note) { return name + ": " + note; }));
  return lines;
}

std::string several_files(const Facts &facts, const Report &report, const Inquiry &inquiry) {
  Gpus gpus = inquiry.gpus;
  for (const auto &[number, arch] : facts.architectures()) {
    if (inquiry.gpus.empty() && !arch.well_known.empty()) {
      gpus.emplace_back(numbered_gpu(number)).label = dotted(number);
    }
  }
  // The folder that they share is said once.
  std::string folder = folder_of(report.files.front().binary.name);
  for (const FileReport &file : report.files) {
    while (!folder.empty() && !lies_in(file.binary.name, folder)) {
      folder = folder_of(folder);
    }
  }
  folder += folder.empty() ? "" : "/";
  std::vector<std::vector<Cell>> rows = {{{folder}}};
  append(rows[0], each_of(gpus, [&](const Gpu &gpu) { return Cell{unique_label(gpu, gpus)}; }));
  append(rows[0],
         inquiry.wants_sizes ? std::vector<Cell>{{"size"}, {"unused"}} : std::vector<Cell>());
  Words below;
  bool has_star = false;
  for (const FileReport &file : report.files) {
    std::vector<Cell> &row = rows.emplace_back(1, Cell{file.binary.name.substr(folder.size())});
    append(row, each_of(gpus, [&](const Gpu &gpu) { return cell_of(file, gpu); }));
    has_star |= any_in(row, [](const Cell &cell) { return ends_with(cell.text, "*"); });
    Size bytes = 0;
    for (const Sized &image : image_sizes(file.binary)) {
      bytes += image.bytes;
    }
    append(row,
           {{readable_size(bytes)}, {file.gpus.empty() ? "" : readable_size(file.unused_bytes)}});
    row.resize(rows[0].size());
    append(below, explanations(facts, file, row[0].text, inquiry));
  }
  return grid(rows) + (has_star ? "* passes, though some of its code is not for that GPU\n" : "") +
         (below.empty() ? "" : '\n' + as_lines(below));
}

Words against_lines(const Facts &facts, const Against &against) {
  Words lines = {"", "Against the old release:"};
  append(lines, columns(each_of(against.bytes,
                                [&](const auto &image) {
                                  const auto shown = [](Size size) {
                                    return size == 0 ? "-" : readable_size(size);
                                  };
                                  const auto [before, now] = image.second;
                                  return Words{image.first.name(),
                                               against.knows_old_bytes ? shown(before) : "?", "to",
                                               shown(now)};
                                }),
                        "  "));
  std::map<std::string, Words> gpus_of_change;
  Words files;
  for (const Change &change : against.changes) {
    const Gpu &gpu = change.gpu;
    for (const auto &[is_so, what] :
         {std::pair{change.is_lost, std::string("LOST")},
          {change.is_undecided, "CANNOT TELL, since the saved report holds too little"},
          {change.is_gained, "gained"},
          {change.is_ptx_now, "by PTX now, and by SASS before"},
          {change.new_driver.is_known(),
           "need a newer driver, for " + facts.driver_name(change.new_driver)}}) {
      if (is_so) {
        add_once(gpus_of_change[what],
                 gpu.capability + (gpu.label.empty() ? "" : " (" + gpu.label + ')'));
      }
    }
    for (const std::string &file : change.files) {
      add_once(files, file);
    }
  }
  for (auto change = gpus_of_change.rbegin(); change != gpus_of_change.rend(); ++change) {
    lines.push_back("  " + change->first + ": " + join(change->second, ", "));
  }
  for (const auto &[is_so, line] :
       {std::pair{against.loses_future,
                  std::string("GPUs that are still to come had PTX, and have none now.")},
        {!against.unpaired.empty(),
         "GONE, renamed or without GPU code now: " + join(against.unpaired, ", ")},
        {any_in(against.changes, &Change::is_undecided),
         "Give the old release itself, or save its report again with this Gencode."},
        {!files.empty(), "Build " + some_of(files, 3) +
                             " for them again, or name the GPUs that still matter in --for."},
        {against.is_ok() && !any_in(against.changes, &Change::is_undecided), "No GPU is lost."}}) {
    append(lines, is_so ? Words{"  " + line} : Words());
  }
  return lines;
}

} // namespace

std::string as_text(const Facts &facts, const Report &report, const Inquiry &inquiry) {
  if (report.files.empty()) {
    return "";
  }
  Words gate = report.against ? against_lines(facts, *report.against) : Words();
  if (!report.unserved.empty()) {
    gate.push_back(std::string(inquiry.plan ? "No file of this build" : "No file") + " serves " +
                   listed(report.unserved) + '.');
  }
  return (report.files.size() == 1 ? one_file(facts, report.files.front(), inquiry)
                                   : several_files(facts, report, inquiry)) +
         as_lines(gate);
}

} // namespace gencode
