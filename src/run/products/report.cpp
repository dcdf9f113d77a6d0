// What is said about a build.
#include "run/products/products.hpp"

namespace gencode {
namespace {

std::string some_paths(const Words &paths, Size most, const RunOptions &options) {
  return some_of(each_of(paths, [&](const auto &path) { return options.shown(path); }), most);
}

void add_products(const BuildVerdict &result, const RunOptions &options, BuildReport &report) {
  const std::string gpu = result.gpu.title();
  Words narrowed;
  for (const ProductVerdict &verdict : result.products) {
    Words &lines = verdict.is_ok || result.is_ok ? report.notes : report.faults;
    const Words &files = verdict.product->files;
    const std::string name = some_paths(files, 2, options);
    const std::string why = verdict.notes.empty() ? "" : ": " + join(verdict.notes, ", and ");
    if (verdict.outcome == Outcome::uncertain) {
      lines.push_back(join({name, "may not serve", gpu + why}, " "));
    } else if (verdict.outcome == Outcome::none && !verdict.is_ok) {
      lines.push_back(join({name, files.size() == 1 ? "lacks" : "lack", gpu + why}, " "));
    } else if (!verdict.lacking.empty()) {
      lines.push_back(join({name, files.size() == 1 ? "has" : "have", "no code for", gpu, "in",
                            some_paths(verdict.lacking, 10, options) + why},
                           " "));
    }
    append(lines, verdict.hollow.empty()
                      ? Words()
                      : Words{join({name, "on", gpu + ':', verdict.hollow}, " ")});
    append(narrowed, verdict.narrowed);
  }
  if (!narrowed.empty()) {
    (result.outcome == Outcome::none ? report.faults : report.notes)
        .push_back("no code for " + gpu + " in " + some_paths(narrowed, 3, options) +
                   ", built for other GPUs on purpose");
  }
}

// Where the plan has machine code, and the build makes some.
bool would_force_give_sass(const Facts &facts, const Build &build, const BuildVerdict &result,
                           const RunOptions &options) {
  return result.outcome == Outcome::ptx && !options.is_forced &&
         picked_image(facts, images_of_kind(options.planned, ImageKind::sass), result.gpu) !=
             nullptr &&
         all_in(result.products, [&](const ProductVerdict &one) {
           const Binary &binary = one.product->binaries.front();
           return one.outcome != Outcome::ptx ||
                  (binary.kind != BinaryKind::image && all_in(binary.parts, [&](const Part &part) {
                     return !part.is_embedded && build.maker_of(part).origin != Origin::ready_made;
                   }));
         });
}

// For a run, and not for the last step of a build.
void add_notes(const Facts &facts, const Build &build, const Gpu &gpu, const RunOptions &options,
               BuildReport &report) {
  const std::vector<Binary> lacking = those_in(build.unknown, [&](const Binary &binary) {
    return !passes(judge(facts, binary, gpu), {false, true, true});
  });
  if (!lacking.empty()) {
    report.notes.push_back("not known to be of this build, and without code for " + gpu.title() +
                           ": " + some_paths(each_of(lacking, &Binary::name), 10, options));
  }
  if (gpu.is_arm() &&
      any_in(build.products, [](auto &one) { return one.binaries[0].machine == "x86-64"; })) {
    report.notes.push_back(
        "this is built for x86-64, and the CPU of " + gpu.label +
        " is Arm. Build on the board, or cross compile: gencode presets --cross " +
        shell_word(gpu.item));
  }
}

} // namespace

std::string BuildReport::text() const {
  constexpr Size most = 12;
  std::string all;
  for (const Words *lines : {&table, &notes, &faults}) {
    const Size shown = lines == &table ? lines->size() : std::min<Size>(lines->size(), most);
    for (Size index = 0; index < shown; ++index) {
      all += (lines == &notes ? "\n  note: " : "\n  ") + printable(lines->at(index));
    }
    all +=
        shown < lines->size() ? "\n  and " + std::to_string(lines->size() - shown) + " more" : "";
  }
  for (const Step &step : advice) {
    all += "\n  " + printable(step.text) +
           (step.command.empty() ? "" : "\n    " + printable(step.command));
  }
  return all;
}

BuildReport report_on(const Facts &facts, const Build &build, const Gpus &gpus,
                      const RunOptions &options) {
  BuildReport report;
  std::vector<BuildVerdict> failing;
  std::vector<Words> table;
  bool force_helps = false;
  for (Gpu gpu : gpus) {
    if (!options.words.empty()) {
      add_notes(facts, build, gpu, options, report);
    }
    gpu.cpu.clear(); // that has got its note
    if (!build.products.empty()) {
      const BuildVerdict result = judge_build(facts, build, gpu, options);
      table.push_back({gpu.label, gpu.capability, outcome_name(result.outcome),
                       result.outcome != Outcome::none ? join(names_of(result.loaded), ", ") : ""});
      add_products(result, options, report);
      append(failing, result.is_ok ? decltype(failing)() : decltype(failing){result});
      force_helps |= would_force_give_sass(facts, build, result, options);
    }
  }
  report.table = columns(table, "");
  if (!failing.empty()) {
    report.advice = advise(build, failing, options);
    report.faults.resize(std::max<Size>(report.faults.size(), 1), "a GPU is not served");
  } else if (force_helps) {
    report.advice = {
        {"The driver compiles PTX at load time. A clean build with --force has machine code."}};
  }
  for (const Problem &error : build.errors) {
    (options.allows_partial ? report.notes : report.faults)
        .push_back(options.shown(error.path) + " was not checked: it " + error.message);
  }
  if (!build.hidden.empty()) {
    report.notes.push_back(some_paths(build.hidden, 3, options) +
                           " could not be checked: the host compiler's LTO hides the GPU code. "
                           "Check what it is linked into");
  }
  return report;
}

int judge_injected_build(const Facts &facts, const Record &job) {
  KnownOutputs known;
  known.injected = {job};
  RunOptions options;
  options.folder = to_text(real_path(job.path("build")));
  options.cmake_builds = {options.folder};
  options.request = job.text("request");
  options.own_option = job.text("option");
  BuildReport report =
      report_on(facts, collect_build(facts, gpus_of(job), known), gpus_of(job), options);
  report.table.clear();
  print(report.faults.empty()
            ? join(report.notes, "\n")
            : fitted("The build does not serve the requested GPUs:" + report.text()));
  return report.faults.empty() ? 0 : 1;
}

} // namespace gencode
