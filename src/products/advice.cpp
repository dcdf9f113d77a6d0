#include "base/lists.hpp"
#include "judge/phrases.hpp"
#include "products/report.hpp"

namespace gencode {
namespace {

// Why a build fails, over all its GPUs.
struct Causes {
  std::set<Cause> all;
  Words items; // the GPUs that fail
  bool has_partial = false;
  bool has_none = false;

  [[nodiscard]] bool has(Cause cause) const { return all.count(cause) != 0; }
};

Causes causes_of(const Facts &facts, const std::vector<GpuFindings> &results) {
  Causes causes;
  for (const GpuFindings &result : those_in(results, [](const auto &one) { return !one.is_ok; })) {
    add_once(causes.items, result.gpu.item);
    causes.has_partial |= result.outcome == Outcome::partial;
    causes.has_none |= result.outcome != Outcome::partial;
    for (const Finding &finding : result.findings) {
      if (!finding.is_ok || result.outcome == Outcome::none) {
        causes.all.insert(finding.causes.begin(), finding.causes.end());
      }
      if (result.outcome == Outcome::none && !finding.narrowed.empty()) {
        causes.all.insert(Cause::suffixes);
      }
    }
    // Code for an older arch may be hollow where the GPU's own would not be.
    const auto is_own = [&](const Image &image) { return image.arch == result.gpu.number; };
    if (is_mostly_hollow(result.hollow, result.kernels)) {
      const bool may_be_archs =
          lacks_suffix(facts, result.hollow, result.gpu) || !any_in(result.hollow.loaded, is_own);
      causes.all.insert(may_be_archs ? Cause::archs : Cause::guard);
    }
  }
  return causes;
}

// How to get rid of objects that look up to date.
std::string how_to_clean(const Build &build, const Circumstances &circumstances) {
  const auto clean_by_cmake = [&](const fs::path &folder) {
    return " (cmake --build " + shell_word(shown(to_text(folder), circumstances)) +
           " --target clean)";
  };
  for (const auto &[id, maker] : build.makers) {
    const fs::path object = to_path(maker.object);
    if (const Size at = maker.object.find("/build/temp."); at != std::string::npos) {
      const std::string folder = maker.object.substr(0, at) + "/build";
      return " (rm -rf " + shell_word(shown(folder, circumstances)) + ')';
    }
    if (const fs::path folder = contains(maker.object, ".dir/")
                                    ? enclosing_folder(object, "CMakeCache.txt")
                                    : fs::path();
        !folder.empty()) {
      return clean_by_cmake(folder);
    }
  }
  return circumstances.command.empty() ? clean_by_cmake(circumstances.folder)
                                       : " (make clean, or delete its objects)";
}

std::string rebuild_advice(const Causes &causes, const Build &build,
                           const Circumstances &circumstances) {
  const std::string option = causes.has(Cause::suffixes) ? "--force-all" : "--force";
  const std::string clean = "Clean the build" + how_to_clean(build, circumstances);
  if (circumstances.command.empty()) {
    return clean + ", and replace the archs of each call of nvcc:\n  gencode run --for " +
           shell_word(circumstances.request) + ' ' + option + " -- cmake --build " +
           shell_word(to_text(circumstances.folder));
  }
  if (causes.has(Cause::suffixes)) {
    return clean + " and run again with --force-all, which also replaces archs that have a suffix.";
  }
  if (circumstances.is_forced) {
    return clean + " and run again: it has kept objects that are older than this run.";
  }
  return clean + " and run again with --force, which replaces the archs of each call of nvcc.";
}

bool installs_by_pip(const Words &command) {
  const Words words = split(join(command, " "), " /\\;&|\"'");
  const auto has = [&](std::initializer_list<std::string_view> choices) {
    return any_in(words, [&](const std::string &word) { return is_one_of(word, choices); });
  };
  return has({"pip", "pip3", "pip.exe"}) && has({"install"});
}

} // namespace

Words advise(const Facts &facts, const Build &build, const std::vector<GpuFindings> &results,
             const Circumstances &circumstances) {
  const Causes causes = causes_of(facts, results);
  const std::string flags = "`gencode flags " + shell_word(circumstances.request) + '`';
  const bool is_run = !circumstances.command.empty();
  Words lines;
  if (!circumstances.own_option.empty()) {
    lines.push_back("Try the project's own option: " + circumstances.own_option);
  }
  // Under --force, what nvcc was seen to compile has the request's archs already.
  if (causes.has(Cause::stale) || causes.has(Cause::suffixes) ||
      (causes.has(Cause::archs) && !circumstances.is_forced)) {
    lines.push_back(rebuild_advice(causes, build, circumstances));
  } else if (causes.has(Cause::archs)) {
    lines.emplace_back("A call of nvcc for one cubin, or a suffix that the request turns off, "
                       "leaves --force no choice: have the build compile for each GPU, as sm_90a "
                       "where the code needs that.");
  }
  if (causes.has(Cause::unwatched)) {
    lines.push_back(
        "Its compile was not seen, as under clang, a daemon or a cleared environment, so "
        "its archs cannot be replaced. Give that compile the flags that " +
        flags + " prints, and clean the build.");
  }
  if (causes.has(Cause::ready_made)) {
    lines.push_back("This tree has no object of that code. If it comes from a ready-made library, "
                    "you need a build of that for " +
                    join(causes.items, ", ") + ". If it is yours, " +
                    (is_run ? "compile it with the flags that " + flags + " prints."
                            : "c" + rebuild_advice(causes, build, circumstances).substr(1)));
  }
  if (causes.has(Cause::guard)) {
    lines.emplace_back("The source leaves those kernels out, or hollow, on this arch: look at its "
                       "guards on __CUDA_ARCH__.");
  }
  if (causes.has(Cause::driver)) {
    lines.emplace_back("Update the driver, or clean the build and make it with a toolkit of the "
                       "driver's major version, without COMPRESS.");
  }
  if (is_run && causes.has_partial && !causes.has_none) {
    lines.emplace_back("If that code is never launched on those GPUs, add --allow-partial.");
  }
  if (installs_by_pip(circumstances.command)) {
    lines.emplace_back("pip may have installed and cached this build. When you run again, give pip "
                       "--force-reinstall --no-deps --no-cache-dir.");
  }
  return lines;
}

} // namespace gencode
