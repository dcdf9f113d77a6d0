#include "check/report.hpp"

#include "judge/phrases.hpp"

namespace gencode {
namespace {

GpuReport examine_for(const Facts &facts, const FileReport &file, const Gpu &gpu,
                      const Inquiry &inquiry) {
  GpuReport report{gpu, judge(facts, file.binary, gpu), false, {}, false, {}};
  const Verdict &verdict = report.verdict;
  report.is_ok = passes(verdict, inquiry.policy);
  if (inquiry.plan && file.by_plan && file.by_plan->is_of_plan && !verdict.lacks_selected) {
    const auto is_meant = [&](const Part &part) {
      return !is_left_out(facts, *inquiry.plan, part, gpu);
    };
    report.is_ok |= !any_in(file.binary.parts, is_meant) ||
                    passes(judge(facts, file.binary, gpu, is_meant), inquiry.policy);
  }
  report.notes = verdict.notes;
  if (verdict.isa.is_known()) {
    report.oldest_driver = facts.driver_for_ptx(verdict.isa);
  }
  if (!report.is_ok) {
    report.oldest_driver =
        std::max(report.oldest_driver, curing_driver(facts, file.binary, gpu, inquiry.policy));
  }
  report.needs_other_build = !all_in(verdict.gaps, &Gap::is_built_for_gpu) && !verdict.dispatches();
  if (verdict.hollow.kernels > 0 && verdict.outcome != Outcome::none) {
    report.notes.push_back(describe_hollow(verdict));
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

bool Against::is_ok() const {
  return unpaired.empty() && !any_in(changes, &Change::is_lost) &&
         !any_in(changes, &Change::is_suspect);
}

// Against an old release, what a file never served is no fault.
bool Report::is_ok() const {
  const auto passes = [this](const FileReport &file) {
    return (!file.by_plan || file.by_plan->is_ok) &&
           all_in(file.gpus, [this](const GpuReport &gpu) {
             return against ? !gpu.verdict.lacks_selected : gpu.is_ok;
           });
  };
  return errors.empty() && unserved.empty() && (!against || against->is_ok()) &&
         all_in(files, passes);
}

FileReport examine(const Facts &facts, Binary binary, const Inquiry &inquiry) {
  FileReport file;
  file.binary = std::move(binary);
  file.totals = totals_of(file.binary.parts);
  file.notes = describe_missing_codecs(file.binary);
  if (file.totals.unread_units > 0 && !inquiry.reading.is_quick && file.notes.empty()) {
    file.notes.push_back(
        "only the headers were read of " + count_of(file.totals.unread_units, "unit") +
        " with LTO code, an encoded payload" +
        (inquiry.reading.samples_data ? ", or one image among many." : " or Tile IR."));
  }
  if (!inquiry.reading.is_quick && file.notes.empty() && file.binary.has_unread_kernels) {
    file.notes.emplace_back("its kernels were not read, as in a build with -G, so hollow ones "
                            "would not be seen.");
  }
  if (!inquiry.planned.empty()) {
    file.by_plan = hold_to_images(file.binary, inquiry.planned, inquiry.policy);
  } else if (inquiry.plan) {
    file.by_plan = hold_to_plan(facts, file.binary, *inquiry.plan, inquiry.policy);
  }
  for (const Gpu &gpu : inquiry.gpus) {
    file.gpus.push_back(examine_for(facts, file, gpu, inquiry));
  }
  if (inquiry.gpus.empty()) {
    examine_all_capabilities(facts, inquiry.driver, file);
  }
  for (const auto &[images, sizes] : file.binary.bytes_by_unit) {
    const Images loaded = loaded_images(facts, images, inquiry.gpus);
    for (const auto &[image, bytes] : sizes) {
      file.unused_bytes += loaded.count(image) == 0 ? bytes : 0;
    }
  }
  file.drivers = driver_needs(facts, file.binary);
  return file;
}

Against compare(const Facts &facts, Release old, const Release &now, const Inquiry &inquiry) {
  Against against;
  against.knows_old_bytes =
      all_in(old, [](const Shipped &file) { return !file.binary.image_bytes.empty(); });
  for (Shipped &file : old) {
    // The first releases did not save the CPU.
    if (file.true_for && file.binary.machine.empty()) {
      file.binary.machine = now.front().binary.machine;
    }
    for (const auto &[image, size] : file.binary.image_bytes) {
      against.bytes[image].first += size;
    }
  }
  for (const Shipped &file : now) {
    for (const auto &[image, size] : file.binary.image_bytes) {
      against.bytes[image].second += size;
    }
  }
  const std::vector<Pair> pairs = paired_files(old, now);
  for (const Pair &pair : those_in(pairs, [](const Pair &one) { return one.now.empty(); })) {
    append(against.unpaired, each_of(pair.old, [](auto *file) { return file->binary.name; }));
  }
  Gpus gpus = inquiry.gpus;
  for (const auto &[number, arch] : facts.architectures()) {
    if (inquiry.gpus.empty() && arch.has_products) {
      gpus.emplace_back(numbered_gpu(number, inquiry.driver)).label = arch.well_known;
    }
  }
  const auto change_for = [&](const Gpu &gpu) {
    return compare_releases(facts, pairs, now, gpu, inquiry.policy);
  };
  against.changes = each_of(gpus, change_for);
  against.loses_future = change_for(numbered_gpu(future_gpu, inquiry.driver)).is_lost;
  return against;
}

} // namespace gencode
