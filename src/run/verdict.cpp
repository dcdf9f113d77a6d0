// The end of a run: its verdict, or why its command has failed.
#include "run/run.hpp"
#include "tree/tree.hpp"

namespace gencode {
namespace {

RunOptions options_of(const Run &run, const Words &words) {
  RunOptions options;
  options.folder = to_text(real_path(fs::current_path()));
  options.request = run.job().text("request");
  options.words = words;
  options.planned = parse_images(run.job().text("planned"));
  options.is_forced = run.job().is_on("force");
  options.allows_partial = run.job().is_on("allow-partial");
  return options;
}

std::string heading(const RunLog &log, const Build &build, const Record &job) {
  const bool has_products = !build.products.empty();
  if (log.sources > 0) {
    return "nvcc compiled " + count_of(log.sources, "source") +
           (has_products ? "." : ", to no GPU code that can be checked.");
  }
  const auto is_new = [](const auto &claim) { return claim.second == Claim::made; };
  const auto is_unwatched = [](const auto &maker) {
    return maker.second.origin == Origin::unwatched;
  };
  if (has_products && !any_in(log.known.claims, is_new) && !any_in(build.makers, is_unwatched)) {
    return build.is_all_that_is_there
               ? "nothing was rebuilt and no run is recorded, so all in this folder is checked."
               : "nothing was rebuilt, so this is about what was there.";
  }
  return (job.text("unwatched").empty() ? "no compile by nvcc was seen"
                                        : "nvcc was not watched, since " + job.text("unwatched")) +
         (has_products ? ". This is about the files that the build left."
                       : ", and there is no new GPU code to check.");
}

// The CUDA of the PyTorch that the installers' <calls>, or the active environment, build against.
Version cuda_of_torch(const Words &calls) {
  for (const std::string &site : sites_of(calls)) {
    const std::string text = DiskTree().text(site + "/torch/version.py");
    if (const Size line = text.find("\ncuda"); line != std::string::npos) {
      const Words words = split(text.substr(line, text.find('\n', line + 1) - line), "'\"");
      return words.size() > 1 ? Version::parse(words[1]) : Version();
    }
  }
  return {};
}

} // namespace

int judge_run(const Facts &facts, const Run &run, const Words &words) {
  const Record &job = run.job();
  const RunLog log(run);
  const KnownOutputs &known = log.known;
  Build build = collect_build(facts, gpus_of(job), known);
  const bool has_installer = !run.events("installer").empty();
  const bool only_configures = log.only_configures || (build.has_configured && log.sources == 0 &&
                                                       !known.has_run_builder && !has_installer);
  const auto is_installed = [&](const std::string &path) {
    return known.packages.count(path) != 0;
  };
  Words files = build.files;
  append(files, those_in(build.plain_binaries, std::not_fn(is_installed)));
  if (only_configures) {
    build.unknown.clear();
  } else if (!files.empty() || !log.installed.empty()) {
    log.save(files, those_in(build.makers, [](const auto &one) {
               return one.second.is_current || path_exists(to_path(one.second.object));
             }));
  }
  // A run within a run makes the outer one's files too.
  for (const std::string &scratch : job.all("scratch")) {
    for (const std::string &file : to_path(scratch) == run.scratch() ? Words() : files) {
      Run(to_path(scratch)).log("made", file);
    }
  }
  RunOptions options = options_of(run, words);
  options.has_installed = has_installer || is_in(words, "install");
  options.cmake_builds =
      each_of(known.injected, [](auto &one) { return to_text(real_path(one.path("build"))); });
  BuildReport report = report_on(facts, build, gpus_of(job), options);
  // What the command has only fetched does not make up for what it has built without GPU code.
  const bool has_code = !build.hidden.empty() || any_in(build.products, [&](const Product &one) {
    return run.events("made").empty() || !one.is_library || !is_installed(one.files.front());
  });
  // A builder that starts a program of its folder runs the tests, or the like.
  const bool was_to_build = has_installer ? log.installed.empty()
                                          : known.has_run_builder && run.events("started").empty();
  if (!has_code && !only_configures && !job.is_on("allow-empty") &&
      (was_to_build || !build.plain_binaries.empty())) {
    if (build.plain_binaries.empty()) {
      report.faults.emplace_back("Cannot tell: the command has left nothing to judge.");
      report.advice = {
          {"To build what is up to date or installed again, clean the build, or give pip "
           "--force-reinstall --no-deps --no-cache-dir, or cargo install --force. To judge "
           "what is there, give it to gencode check or gencode doctor."}};
    } else {
      report.faults.push_back(
          "There is no GPU code in " +
          some_of(each_of(build.plain_binaries, [&](auto &one) { return options.shown(one); }), 3) +
          '.');
      report.advice = {
          {"See whether the build finds nvcc, and has its switch for CUDA on. Then clean it."}};
    }
    report.advice.push_back(
        run_again("Or, if that is as it should be:", options_of(run, words), {"--allow-empty"}));
  }
  remark(heading(log, build, job) + report.text());
  if (const Words macros = run.events("macro"); !macros.empty()) {
    remark("warning: " + some_of(macros, 4) +
           " may still name an arch that --force has replaced. " +
           "Set the build's own option for its archs too.");
  }
  return report.faults.empty() ? 0 : 1;
}

void explain_failure(const Run &run, const Words &words) {
  const RunOptions options = options_of(run, words);
  const Version toolkit = Version::parse(run.job().text("torch-toolkit"));
  const Version torch =
      run.events("failed").empty() ? cuda_of_torch(run.events("installer")) : Version();
  const Words plain_archs = run.events("assembler");
  const auto say = [](const std::string &fault, const Step &step) {
    remark("the command has failed." + BuildReport{{}, {}, {fault}, {step}}.text());
  };
  if (!run.events("no-arch").empty() && !options.is_forced) {
    say("The build has given nvcc an empty arch, as one does that looks for a GPU and finds none.",
        run_again("Replace the archs of each call.", options, {"--force"}));
  } else if (!plain_archs.empty()) {
    const std::string &arch = plain_archs.back();
    Images suffixed = those_in(options.planned,
                               [&](const Image &one) { return std::to_string(one.arch) != arch; });
    suffixed.insert(Image::parse(arch + "a-real"));
    say("If ptxas has refused an instruction on sm_" + arch + ", that needs sm_" + arch + "a.",
        run_again("Build with the suffix.", options,
                  suffixed == options.planned
                      ? Words{"--force"}
                      : Words{"--for", join(names_of(suffixed), ","), "--force"}));
  } else if (torch.is_known() && toolkit.is_known() && torch.major != toolkit.major) {
    say("PyTorch is for CUDA " + torch.str() + ", and builds no extension with the nvcc of CUDA " +
            toolkit.str() + '.',
        {"If that is the error, point CUDA_HOME at a toolkit of CUDA " +
         std::to_string(torch.major) + '.'});
  } else if (torch.is_known() && run.job().is_on("torch-refuses")) {
    say("PyTorch refuses an arch of this request, as \"Unknown CUDA arch\".",
        run_again("If that is the error, get past it.", options, {"--force"}));
  } else {
    run_program(run.script("explain_failure", run.scratch() / "events"));
  }
  if (const Words folders = run.events("configure");
      !folders.empty() && !folders.back().empty() && run.events("builder").empty()) {
    remark(options.shown(folders.back()) + " was configured before, and its cache keeps old "
                                           "choices. If CMake has failed, try a new build folder.");
  }
}

} // namespace gencode
