// The report of `gencode check`, as docs/reference.md promises it.
#include "binary/binary.hpp"
#include "check/report.hpp"

namespace gencode {
namespace {

Json images_json(const Images &images) { return Json::texts(names_of(images)); }

Json gpu_json(const GpuReport &report, bool has_globs) {
  const Verdict &verdict = report.verdict;
  const bool is_partial = verdict.outcome == Outcome::partial;
  Json::Fields fields = {
      {"item", Json::text(report.gpu.label)},
      {"capability", Json::text(report.gpu.capability)},
      {"verdict", Json::text(lower(outcome_name(verdict.outcome)))},
      {"images", images_json(verdict.images)},
      {"oldest_driver", Json::text(report.oldest_driver.str())},
      {"missing_kernels", Json::number(verdict.missing.kernels)},
      {"missing_units", Json::number(verdict.missing_units)},
      {"missing_names", Json::texts(is_partial ? verdict.missing.names : Words())},
      {"hollow_kernels", Json::number(verdict.hollow.kernels)},
      {"dispatch", Json::boolean(verdict.dispatches())},
      {"add", Json::text(report.needs_other_build ? report.gpu.item : "")},
      {"notes", Json::texts(report.notes)}};
  if (has_globs) {
    fields.emplace_back("kernels", Json::array(each_of(verdict.selected, [](const auto &kernel) {
                          return Json::object({{"name", Json::text(kernel.name)},
                                               {"state", Json::text(state_name(kernel.state))}});
                        })));
  }
  return Json::object(fields);
}

Json capabilities_json(const FileReport &file) {
  Json::Fields fields;
  for (const Outcome outcome :
       {Outcome::sass, Outcome::ptx, Outcome::partial, Outcome::uncertain}) {
    Words capabilities;
    for (const auto &[number, own] : file.capabilities) {
      if (own == outcome) {
        capabilities.push_back(dotted(number));
      }
    }
    fields.emplace_back(lower(outcome_name(outcome)), Json::texts(capabilities));
  }
  return Json::object(fields);
}

Json sizes_json(const std::vector<Sized> &sizes) {
  return Json::array(each_of(sizes, [](const Sized &size) {
    return Json::object(
        {{"name", Json::text(demangle(size.name))}, {"bytes", Json::number(size.bytes)}});
  }));
}

Json file_json(const FileReport &file, const Inquiry &inquiry) {
  const Binary &binary = file.binary;
  Json::Fields fields = {
      {"path", Json::text(binary.name)},
      {"kernels", Json::number(file.totals.kernels)},
      {"units", Json::number(file.totals.units)},
      {"images", images_json(file.totals.images)},
      {"toolkit_major", binary.toolkit.is_known() ? Json::number(binary.toolkit.major) : Json()},
      {"cpu", Json::text(binary.machine)},
      {"drivers", Json::object({{"sass", Json::text(file.drivers.sass.str())},
                                {"ptx", Json::text(file.drivers.ptx.str())}})},
      {"notes", Json::texts(file.notes)}};
  std::vector<Json> gpus;
  for (const GpuReport &report : file.gpus) {
    gpus.push_back(gpu_json(report, !inquiry.reading.globs.empty()));
  }
  if (gpus.empty()) {
    fields.emplace_back("serves", capabilities_json(file));
    fields.emplace_back("dispatch", Json::texts(file.dispatching));
  } else {
    fields.emplace_back("gpus", Json::array(gpus));
  }
  if (const auto &exactness = file.by_plan; exactness && !inquiry.plan) {
    fields.emplace_back("exact", Json::object({{"ok", Json::boolean(exactness->is_ok)},
                                               {"images", images_json(inquiry.planned)},
                                               {"missing", images_json(exactness->missing)},
                                               {"surplus", images_json(exactness->surplus)},
                                               {"uneven", images_json(exactness->uneven)}}));
  } else if (const auto &held = file.by_plan) {
    fields.emplace_back("plan", Json::object({{"ok", Json::boolean(held->is_ok)},
                                              {"is_of_plan", Json::boolean(held->is_of_plan)},
                                              {"missing", images_json(held->missing)},
                                              {"surplus", images_json(held->surplus)},
                                              {"unserved", Json::texts(held->unserved)}}));
  }
  if (inquiry.wants_sizes) {
    fields.emplace_back(
        "sizes",
        Json::object({{"images", sizes_json(image_sizes(binary))},
                      {"units", sizes_json(binary.largest_units)},
                      {"kernels", sizes_json(binary.largest_kernels)},
                      {"unused", gpus.empty() ? Json() : Json::number(file.unused_bytes)}}));
  }
  fields.emplace_back("parts", Json::array(each_of(binary.parts, [](const Part &part) {
                        return Json::object(part_fields(part));
                      })));
  return Json::object(fields);
}

Json problems_json(const std::vector<Problem> &problems) {
  return Json::array(each_of(problems, [](const Problem &problem) {
    return Json::object(
        {{"path", Json::text(problem.path)}, {"message", Json::text(problem.message)}});
  }));
}

Json against_json(const Against &against) {
  const auto capabilities = [&](bool Change::*is_so) {
    Words list;
    for (const Change &change : those_in(against.changes, is_so)) {
      add_once(list, change.gpu.capability);
    }
    return Json::texts(list);
  };
  std::vector<Json> drivers;
  for (const Change &change : against.changes) {
    if (change.new_driver.is_known()) {
      drivers.push_back(Json::object({{"capability", Json::text(change.gpu.capability)},
                                      {"before", Json::text(change.old_driver.str())},
                                      {"now", Json::text(change.new_driver.str())}}));
    }
  }
  const std::vector<Json> images = each_of(against.bytes, [&](const auto &image) {
    const auto [before, now] = image.second;
    return Json::object({{"name", Json::text(image.first.name())},
                         {"before", against.knows_old_bytes ? Json::number(before) : Json()},
                         {"now", Json::number(now)}});
  });
  return Json::object({{"lost", capabilities(&Change::is_lost)},
                       {"undecided", capabilities(&Change::is_undecided)},
                       {"unpaired", Json::texts(against.unpaired)},
                       {"gained", capabilities(&Change::is_gained)},
                       {"ptx_now", capabilities(&Change::is_ptx_now)},
                       {"future_lost", Json::boolean(against.loses_future)},
                       {"newer_driver", Json::array(drivers)},
                       {"bytes", Json::array(images)}});
}

} // namespace

Json as_json(const Report &report, const Inquiry &inquiry) {
  const auto to_json = [&](const FileReport &file) { return file_json(file, inquiry); };
  Json::Fields fields = {{"ok", Json::boolean(report.is_ok())},
                         {"files", Json::array(each_of(report.files, to_json))},
                         {"errors", problems_json(report.errors)},
                         {"warnings", problems_json(report.warnings)}};
  if (inquiry.is_gate()) {
    fields.emplace_back("unserved", Json::texts(report.unserved));
  }
  if (report.against) {
    fields.emplace_back("against", against_json(*report.against));
  }
  return Json::document(fields);
}

} // namespace gencode
