// The report of `gencode check`, as docs/reference.md promises it.
#include "check/report.hpp"
#include "model/kernel_names.hpp"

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
    std::vector<Json> kernels;
    for (const SelectedKernel &kernel : verdict.selected) {
      kernels.push_back(Json::object(
          {{"name", Json::text(kernel.name)}, {"state", Json::text(state_name(kernel.state))}}));
    }
    fields.emplace_back("kernels", Json::array(kernels));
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
  std::vector<Json> entries;
  entries.reserve(sizes.size());
  for (const Sized &size : sizes) {
    entries.push_back(Json::object(
        {{"name", Json::text(demangle(size.name))}, {"bytes", Json::number(size.bytes)}}));
  }
  return Json::array(entries);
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
  if (const auto &exactness = file.exactness) {
    fields.emplace_back("exact", Json::object({{"ok", Json::boolean(exactness->is_ok)},
                                               {"images", images_json(inquiry.planned)},
                                               {"missing", images_json(exactness->missing)},
                                               {"surplus", images_json(exactness->surplus)},
                                               {"uneven", images_json(exactness->uneven)}}));
  }
  if (const auto &held = file.by_plan) {
    fields.emplace_back("plan", Json::object({{"ok", Json::boolean(held->is_ok)},
                                              {"is_of_plan", Json::boolean(held->is_of_plan)},
                                              {"missing", images_json(held->missing)},
                                              {"surplus", images_json(held->surplus)},
                                              {"unserved", Json::texts(held->unserved)}}));
  }
  if (inquiry.wants_sizes) {
    fields.emplace_back("sizes", Json::object({{"images", sizes_json(image_sizes(binary))},
                                               {"units", sizes_json(binary.largest_units)},
                                               {"kernels", sizes_json(binary.largest_kernels)}}));
  }
  return Json::object(fields);
}

Json problems_json(const std::vector<Problem> &problems) {
  std::vector<Json> entries;
  entries.reserve(problems.size());
  for (const Problem &problem : problems) {
    entries.push_back(Json::object(
        {{"path", Json::text(problem.path)}, {"message", Json::text(problem.message)}}));
  }
  return Json::array(entries);
}

} // namespace

Json as_json(const Report &report, const Inquiry &inquiry) {
  std::vector<Json> files;
  for (const FileReport &file : report.files) {
    files.push_back(file_json(file, inquiry));
  }
  Json::Fields fields = {{"ok", Json::boolean(report.is_ok())},
                         {"files", Json::array(files)},
                         {"errors", problems_json(report.errors)},
                         {"warnings", problems_json(report.warnings)}};
  if (report.against) {
    fields.emplace_back("against", report.against->json());
  }
  return Json::document(fields);
}

} // namespace gencode
