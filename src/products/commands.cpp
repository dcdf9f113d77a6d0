#include "products/commands.hpp"

#include "base/lists.hpp"
#include "files/times.hpp"
#include "products/narrowing.hpp"
#include "products/report.hpp"

namespace gencode {
namespace {

std::vector<GpuFindings> judge_all(const Facts &facts, const Build &build, const Gpus &gpus,
                                   bool allow_partial) {
  std::vector<GpuFindings> results;
  for (const Gpu &gpu : build.products.empty() ? Gpus() : gpus) {
    results.push_back(judge_build(facts, build, gpu, allow_partial));
  }
  return results;
}

std::string as_block(const Words &lines, const std::string &indent) {
  std::string text;
  for (const std::string &line : lines) {
    for (const std::string &part : split(line, "\n")) {
      text += '\n' + indent + printable(part);
    }
  }
  return text;
}

// The values of the lines `<key> <value>` that the build's processes have appended to the log.
Words events(const std::string &log, const std::string &key) {
  Words values;
  for (const std::string &line : split(log, "\r\n")) {
    if (starts_with(line, key + ' ')) {
      add_once(values, line.substr(key.size() + 1));
    }
  }
  return values;
}

Evidence evidence_of_run(const Record &job, const std::string &log) {
  const fs::path scratch = job.path("scratch");
  Evidence evidence;
  evidence.scope.started = times_of(scratch / "job").changed;
  evidence.scope.working_folder = real_path(fs::current_path());
  for (const std::string &folder : events(log, "builder")) {
    evidence.has_run_builder = true;
    evidence.scope.others.insert(to_path(folder));
  }
  for (const std::string &path : events(log, "last-step")) {
    if (path_exists(to_path(path))) {
      evidence.scope.injected.push_back(Record::load(to_path(path)));
    }
  }
  evidence.outputs = recorded_outputs(scratch);
  evidence.has_configured = !events(log, "configure").empty();
  evidence.is_forced = job.is_on("force");
  evidence.cache = job.path("cache");
  return evidence;
}

std::string heading(const Gathered &gathered, const Record &job) {
  if (gathered.sources > 0) {
    return "nvcc compiled " + count_of(gathered.sources, "source") +
           (gathered.build.products.empty() ? ", to no GPU code that can be checked." : ".");
  }
  if (gathered.build.is_unchanged && !gathered.build.products.empty()) {
    return "nothing was rebuilt, so this is about what was there.";
  }
  const std::string unseen = job.text("unwatched").empty()
                                 ? "no compile by nvcc was seen"
                                 : "nvcc was not watched, since " + job.text("unwatched");
  return unseen + (gathered.build.products.empty()
                       ? ", and there is no new GPU code to check."
                       : ". This is about the files that the build left.");
}

} // namespace

int judge_run(const Facts &facts, const Record &job) {
  const std::string log = read_text(job.path("scratch") / "events");
  const Gpus gpus = gpus_of(job);
  Evidence evidence = evidence_of_run(job, log);
  Circumstances circumstances{evidence.scope.working_folder,
                              job.text("request"),
                              job.all("word"),
                              evidence.is_forced,
                              job.is_on("allow-partial"),
                              ""};
  const Gathered gathered = gather(facts, gpus, std::move(evidence));
  const auto results = judge_all(facts, gathered.build, gpus, circumstances.allows_partial);
  BuildReport report = report_on(facts, gathered, results, circumstances);
  for (const GpuFindings &result : results) {
    for (const Finding &finding : result.findings) {
      for (const auto &[id, maker] : finding.narrowed) {
        remember_narrowed(job.path("cache"), maker.object, id);
      }
    }
  }
  const auto is_ptx = [](const GpuFindings &result) { return result.outcome == Outcome::ptx; };
  if (report.is_ok && !circumstances.is_forced && any_in(results, is_ptx)) {
    report.advice.emplace_back("The driver compiles PTX at load time. A clean build with --force "
                               "has machine code.");
  }
  for (std::string &note : report.notes) {
    note.insert(0, "note: ");
  }
  remark(heading(gathered, job) + as_block(report.table, "  ") + as_block(report.notes, "  ") +
         as_block(report.faults, "  ") + as_block(report.advice, "  "));
  if (const Words macros = events(log, "macro"); !macros.empty()) {
    remark("warning: " + some_of(macros, 4) +
           " may still name an arch that --force has replaced. " +
           "Set the build's own option for its archs too.");
  }
  return report.is_ok ? 0 : 1;
}

int judge_injected_build(const Facts &facts, const Record &job) {
  const Gpus gpus = gpus_of(job);
  Evidence evidence;
  evidence.scope.injected = {job};
  const Circumstances circumstances{
      real_path(job.path("build")), job.text("request"), {}, false, false, job.text("option")};
  const Gathered gathered = gather(facts, gpus, std::move(evidence));
  const BuildReport report =
      report_on(facts, gathered, judge_all(facts, gathered.build, gpus, false), circumstances);
  if (report.is_ok) {
    print(std::string(trim(as_block(report.notes, ""))));
    return 0;
  }
  print("The build does not serve the requested GPUs:" + as_block(report.faults, "    ") +
        as_block(report.advice, "  "));
  return 1;
}

} // namespace gencode
