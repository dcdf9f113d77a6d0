#include "products/report.hpp"

#include "base/lists.hpp"
#include "judge/phrases.hpp"

namespace gencode {
namespace {

std::string some_paths(const Words &paths, Size most, const Circumstances &circumstances) {
  Words names;
  for (const std::string &path : paths) {
    add_once(names, circumstances.shown(path));
  }
  return some_of(names, most);
}

std::string describe(const ProductVerdict &verdict, const Gpu &gpu,
                     const Circumstances &circumstances) {
  constexpr Size most_images = 8;
  const Words &files = verdict.product->files;
  const std::string name = some_paths(files, 2, circumstances);
  const std::string lacking = some_paths(verdict.lacking, 10, circumstances);
  const bool is_one = files.size() == 1;
  const std::string why = verdict.notes.empty() ? "" : ": " + join(verdict.notes, ", and ");
  if (verdict.outcome == Outcome::uncertain) {
    return name + " may not serve " + gpu.title() + why;
  }
  if (verdict.outcome == Outcome::none) {
    return name + (is_one ? " lacks " : " lack ") + gpu.title() +
           (is_one ? ": it holds " : ": they hold ") +
           some_of(names_of(verdict.held), most_images) +
           (why.empty() ? "" : ", and" + why.substr(1));
  }
  return name + (is_one ? " has" : " have") + " no code for " + gpu.title() + " in " + lacking +
         why;
}

void add_products(const Facts &facts, const BuildVerdict &result,
                  const Circumstances &circumstances, BuildReport &report) {
  Words narrowed;
  for (const ProductVerdict &verdict : result.products) {
    if (!verdict.is_ok || (verdict.outcome > Outcome::ptx && verdict.outcome != Outcome::none)) {
      (verdict.is_ok || result.is_ok ? report.notes : report.faults)
          .push_back(describe(verdict, result.gpu, circumstances));
    }
    append(narrowed, verdict.narrowed);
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

// Where the plan has machine code, and the build makes some.
bool would_force_give_sass(const Facts &facts, const Build &build, const BuildVerdict &result,
                           const Circumstances &circumstances) {
  return result.outcome == Outcome::ptx && !circumstances.is_forced &&
         picked_image(facts, images_of_kind(circumstances.planned, ImageKind::sass), result.gpu) !=
             nullptr &&
         all_in(result.products, [&](const ProductVerdict &one) {
           const Binary &binary = one.product->binaries.front();
           return one.outcome != Outcome::ptx ||
                  (binary.kind != BinaryKind::image && all_in(binary.parts, [&](const Part &part) {
                     return !part.is_embedded && build.maker_of(part).origin != Origin::ready_made;
                   }));
         });
}

void note_other_cpu(const Build &build, const Gpus &gpus, BuildReport &report) {
  const auto board = std::find_if(gpus.begin(), gpus.end(), std::mem_fn(&Gpu::is_arm));
  if (board != gpus.end() && any_in(build.products, [](const Product &one) {
        return one.binaries.front().machine == "x86-64";
      })) {
    report.notes.push_back(
        "this is built for x86-64, and the CPU of " + board->label +
        " is Arm. Build on the board, or cross compile: gencode presets --cross " +
        shell_word(board->item));
  }
}

} // namespace

void BuildReport::add_advice(const Facts &facts, const Steps &steps) {
  Installation here;
#ifdef _WIN32
  here.is_windows = true;
#endif
  for (const cure::Step &step : steps) {
    const cure::Line line = cure::line_for(facts, step, here);
    advice.push_back(line.text);
    append(advice, line.command.empty() ? Words() : Words{"  " + line.command});
  }
}

std::string BuildReport::text(const std::string &indent) const {
  std::string all;
  for (const Words *lines : {&table, &notes, &faults, &advice}) {
    for (const std::string &line : *lines) {
      all += '\n' + indent + (lines == &notes ? "note: " : "") + printable(line);
    }
  }
  return all;
}

BuildReport report_on(const Facts &facts, const Collected &found, const Gpus &gpus,
                      const Circumstances &circumstances) {
  const Build &build = found.build;
  const int lowest = circumstances.planned.empty() ? 0 : circumstances.planned.begin()->arch;
  BuildReport report;
  std::vector<BuildVerdict> results;
  std::vector<Words> table;
  for (Gpu gpu : build.products.empty() ? Gpus() : gpus) {
    gpu.cpu.clear(); // that gets one note, below
    const BuildVerdict &result =
        results.emplace_back(judge_build(facts, build, gpu, lowest, circumstances.allows_partial));
    table.push_back({gpu.label, gpu.capability, outcome_name(result.outcome),
                     result.outcome != Outcome::none ? join(names_of(result.loaded), ", ") : ""});
    add_products(facts, result, circumstances, report);
    report.is_ok &= result.is_ok;
  }
  report.table = columns(table, "");
  Steps steps = report.is_ok ? Steps() : advise(facts, build, results, circumstances);
  if (report.is_ok && any_in(results, [&](const BuildVerdict &one) {
        return would_force_give_sass(facts, build, one, circumstances);
      })) {
    steps.push_back(
        {"The driver compiles PTX at load time. A clean build with --force has machine code.", {}});
  }
  for (const Problem &error : found.errors) {
    (circumstances.allows_partial ? report.notes : report.faults)
        .push_back(circumstances.shown(error.path) + " was not checked: it " + error.message);
  }
  if (!found.errors.empty() && !circumstances.allows_partial) {
    report.is_ok = false;
    steps.push_back({"Delete what cannot be read, and build again.", {}});
  }
  if (!found.plain_binaries.empty()) {
    report.is_ok = false;
    report.faults.push_back("There is no GPU code in " +
                            some_paths(found.plain_binaries, 3, circumstances) + '.');
    steps.push_back(
        {"See whether the build finds nvcc, and has its switch for CUDA on. Then clean it.", {}});
    steps.push_back(
        run_again("Or, if it is meant to have none:", circumstances, {"--allow-empty"}));
  }
  if (!build.hidden.empty()) {
    report.notes.push_back(some_paths(build.hidden, 3, circumstances) +
                           " could not be checked: the host compiler's LTO hides the GPU code. "
                           "Check what it is linked into");
  }
  note_other_cpu(build, circumstances.words.empty() ? Gpus() : gpus, report);
  keep_first(report.faults);
  keep_first(report.notes);
  report.add_advice(facts, steps);
  return report;
}

int judge_injected_build(const Facts &facts, const Record &job) {
  Leads leads;
  leads.injected = {job};
  Circumstances circumstances;
  circumstances.folder = to_text(real_path(job.path("build")));
  circumstances.request = job.text("request");
  circumstances.own_option = job.text("option");
  Collected found = collect_build(facts, gpus_of(job), leads);
  found.plain_binaries.clear();
  BuildReport report = report_on(facts, found, gpus_of(job), circumstances);
  report.table.clear();
  print(report.is_ok ? join(report.notes, "\n")
                     : "The build does not serve the requested GPUs:" + report.text("  "));
  return report.is_ok ? 0 : 1;
}

} // namespace gencode
