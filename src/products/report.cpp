#include "products/report.hpp"

#include "judge/phrases.hpp"

namespace gencode {
namespace {

std::string some_paths(const Words &paths, Size most, const Circumstances &circumstances) {
  Words names;
  for (const std::string &path : paths) {
    add_once(names, shown(path, circumstances));
  }
  return some_of(names, most);
}

std::string describe(const Finding &finding, const Gpu &gpu, const Circumstances &circumstances) {
  constexpr Size most_images = 8;
  const Words &files = finding.product->files;
  const std::string name = some_paths(files, 2, circumstances);
  const std::string lacking = some_paths(finding.lacking, 10, circumstances);
  const bool is_one = files.size() == 1;
  const std::string why = finding.notes.empty() ? "" : ": " + join(finding.notes, ", and ");
  if (finding.outcome == Outcome::uncertain) {
    return name + " may not serve " + gpu.title() + why;
  }
  if (finding.outcome == Outcome::none) {
    return name + (is_one ? " lacks " : " lack ") + gpu.title() +
           (is_one ? ": it holds " : ": they hold ") +
           some_of(names_of(finding.held), most_images) +
           (why.empty() ? "" : ", and" + why.substr(1));
  }
  return name + (is_one ? " has" : " have") + " no code for " + gpu.title() + " in " + lacking +
         why;
}

void add_findings(const Facts &facts, const GpuFindings &result, const Circumstances &circumstances,
                  BuildReport &report) {
  Words narrowed;
  for (const Finding &finding : result.findings) {
    if (!finding.is_ok || (finding.outcome > Outcome::ptx && finding.outcome != Outcome::none)) {
      (finding.is_ok || result.is_ok ? report.notes : report.faults)
          .push_back(describe(finding, result.gpu, circumstances));
    }
    for (const auto &[id, maker] : finding.narrowed) {
      narrowed.push_back(maker.name);
    }
  }
  if (!narrowed.empty()) {
    (result.outcome == Outcome::none ? report.faults : report.notes)
        .push_back("no code for " + result.gpu.title() + " in " +
                   some_paths(narrowed, 3, circumstances) + ", built for other GPUs on purpose");
  }
  if (result.hollow.kernels > 0) {
    const bool is_fault = is_mostly_hollow(result.hollow, result.kernels);
    (is_fault && !result.is_ok ? report.faults : report.notes)
        .push_back("on " + result.gpu.title() + ", " +
                   describe_hollow(result.hollow, result.kernels) +
                   (is_fault ? "; " + cure_for_hollow(facts, result.hollow, result.gpu) : ""));
  }
}

void keep_first(Words &lines) {
  constexpr Size most = 12;
  if (lines.size() > most) {
    lines[most] = "and " + std::to_string(lines.size() - most) + " more";
    lines.resize(most + 1);
  }
}

} // namespace

std::string shown(const std::string &path, const Circumstances &circumstances) {
  const std::string start = to_text(circumstances.folder / "");
  return starts_with(path, start) ? path.substr(start.size()) : path;
}

BuildReport report_on(const Facts &facts, const Gathered &gathered,
                      const std::vector<GpuFindings> &results, const Circumstances &circumstances) {
  BuildReport report;
  std::vector<Words> table;
  for (const GpuFindings &result : results) {
    const bool loads = result.outcome != Outcome::none;
    table.push_back({result.gpu.label, result.gpu.capability, outcome_name(result.outcome),
                     loads ? join(names_of(result.loaded), ", ") : ""});
    add_findings(facts, result, circumstances, report);
    report.is_ok &= result.is_ok;
  }
  report.table = columns(table, "");
  if (!report.is_ok) {
    report.advice = advise(facts, gathered.build, results, circumstances);
  }
  for (const Problem &error : gathered.errors) {
    (circumstances.allows_partial ? report.notes : report.faults)
        .push_back(shown(error.path, circumstances) + " was not checked: it " + error.message);
  }
  if (!gathered.errors.empty() && !circumstances.allows_partial) {
    report.is_ok = false;
    report.advice.emplace_back("Delete what cannot be read, and build again.");
  }
  if (!gathered.hidden.empty()) {
    report.notes.push_back(some_paths(gathered.hidden, 3, circumstances) +
                           " could not be checked: the host compiler's LTO hides the GPU code. " +
                           "Check what it is linked into");
  }
  keep_first(report.faults);
  keep_first(report.notes);
  return report;
}

} // namespace gencode
