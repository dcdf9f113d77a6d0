#include "check/report.hpp"

#include "base/lists.hpp"
#include "judge/phrases.hpp"

namespace gencode {
namespace {

GpuReport examine_for(const Facts &facts, const FileReport &file, const Gpu &gpu, Allowed allowed) {
  GpuReport report{gpu, judge(facts, file.binary, gpu), false, {}, false, {}};
  const Verdict &verdict = report.verdict;
  report.is_ok = passes(verdict, allowed);
  report.notes = verdict.notes;
  if (verdict.isa.is_known()) {
    report.oldest_driver = facts.driver_for_ptx(verdict.isa);
  }
  if (!report.is_ok) {
    report.oldest_driver =
        std::max(report.oldest_driver, curing_driver(facts, file.binary, gpu, allowed));
  }
  report.needs_other_build =
      verdict.outcome > Outcome::ptx && !verdict.is_built_for_gpu && !verdict.dispatches();
  if (verdict.hollow.kernels > 0 && verdict.outcome != Outcome::none) {
    report.notes.push_back(describe_hollow(verdict.hollow, file.totals.kernels));
    if (verdict.is_mostly_hollow || verdict.lacks_selected) {
      report.notes.push_back(cure_for_hollow(facts, verdict.hollow, gpu));
    }
  }
  return report;
}

void examine_all_capabilities(const Facts &facts, Version driver, FileReport &file) {
  for (const auto &[number, arch] : facts.architectures()) {
    file.capabilities[number] = Outcome::none;
  }
  for (const Image &image : file.totals.images) {
    file.capabilities[image.arch] = Outcome::none;
  }
  for (auto &[number, outcome] : file.capabilities) {
    const Verdict verdict = judge(facts, file.binary, numbered_gpu(number, driver));
    outcome = verdict.outcome;
    append(file.dispatching, verdict.dispatches() ? Words{dotted(number)} : Words());
    for (const std::string &phrase : verdict.unread) {
      add_once(file.unread, phrase);
    }
  }
  file.later = judge(facts, file.binary, numbered_gpu(future_gpu, driver)).outcome;
}

} // namespace

bool FileReport::is_as_planned() const {
  return (!exactness || exactness->is_ok) && (!by_plan || by_plan->is_ok);
}

bool FileReport::is_ok() const {
  return all_in(gpus, std::mem_fn(&GpuReport::is_ok)) && is_as_planned();
}

// Against an old release, a GPU that neither serves is no fault.
bool Report::is_ok() const {
  const auto passes = [this](const FileReport &file) {
    const auto lacks_selected = [](const GpuReport &gpu) { return gpu.verdict.lacks_selected; };
    return against ? file.is_as_planned() && !any_in(file.gpus, lacks_selected) : file.is_ok();
  };
  return errors.empty() && (!against || against->is_ok()) && all_in(files, passes);
}

FileReport examine(const Facts &facts, Binary binary, const Inquiry &inquiry) {
  FileReport file;
  file.binary = std::move(binary);
  file.totals = totals_of(file.binary.parts);
  file.notes = describe_missing_codecs(file.binary);
  if (file.totals.unread_units > 0 && !inquiry.reading.is_quick && file.notes.empty()) {
    file.notes.push_back("only the headers were read of " +
                         count_of(file.totals.unread_units, "unit") +
                         " with LTO code, an encoded payload" +
                         (inquiry.reading.wanted ? ", or one image among many." : " or Tile IR."));
  }
  for (const Gpu &gpu : inquiry.gpus) {
    file.gpus.push_back(examine_for(facts, file, gpu, inquiry.allowed));
  }
  if (inquiry.gpus.empty()) {
    examine_all_capabilities(facts, inquiry.driver, file);
  }
  if (!inquiry.planned.empty()) {
    file.exactness = compare_with_plan(file.binary, inquiry.planned, inquiry.allowed);
  }
  if (inquiry.plan) {
    file.by_plan = hold_to_plan(facts, file.binary, *inquiry.plan, inquiry.allowed);
  }
  file.drivers = driver_needs(facts, file.binary);
  return file;
}

} // namespace gencode
