#include "base/lists.hpp"
#include "files/tree.hpp"
#include "judge/phrases.hpp"
#include "products/report.hpp"

namespace gencode {
namespace {

// Why a build fails, over all its GPUs.
struct Causes {
  std::set<Cause> all;
  Words items;          // the GPUs that fail
  Words files;          // to delete, so that the build makes them again
  Words custom_outputs; // with code of which there is no object
  bool has_unknown_file = false;
  bool has_only_partial = true;

  [[nodiscard]] bool has(Cause cause) const { return all.count(cause) != 0; }
};

void add_files(const Build &build, const ProductVerdict &verdict, Causes &causes) {
  for (const Binary &binary : verdict.product->binaries) {
    for (const Part &part : binary.parts) {
      // (A device link takes the archs of all its inputs.)
      const Maker &maker = build.maker_of(part);
      if (maker.origin != Origin::ready_made) {
        causes.has_unknown_file |= !maker.is_remade;
        add_once(causes.files, maker.is_remade ? maker.object : "");
        add_once(causes.files,
                 contains(binary.name, "-packages/") || !maker.is_remade ? "" : binary.name);
      } else if (verdict.product->is_custom) {
        add_once(causes.custom_outputs, binary.name);
      }
    }
  }
}

Causes causes_of(const Facts &facts, const Build &build,
                 const std::vector<BuildVerdict> &verdicts) {
  Causes causes;
  for (const BuildVerdict &result :
       those_in(verdicts, [](const auto &one) { return !one.is_ok; })) {
    add_once(causes.items, result.gpu.item);
    causes.has_only_partial &= result.outcome == Outcome::partial;
    const bool is_hollow = is_mostly_hollow(result.hollow, result.kernels);
    for (const ProductVerdict &verdict : result.products) {
      if (!verdict.is_ok || result.outcome == Outcome::none || is_hollow) {
        causes.all.insert(verdict.causes.begin(), verdict.causes.end());
        add_files(build, verdict, causes);
      }
      if (result.outcome == Outcome::none && !verdict.narrowed.empty()) {
        causes.all.insert(Cause::suffixes);
      }
    }
    // Code for an older arch may be hollow where the GPU's own would not be.
    const auto is_own = [&](const Image &image) { return image.arch == result.gpu.number; };
    if (is_hollow) {
      const bool may_be_archs =
          lacks_suffix(facts, result.hollow, result.gpu) || !any_in(result.hollow.loaded, is_own);
      causes.all.insert(may_be_archs ? Cause::archs : Cause::guard);
    }
  }
  causes.files = those_in(causes.files, [](const std::string &file) {
    return !file.empty() && path_exists(to_path(file));
  });
  return causes;
}

// Build systems keep an object whose flags have changed.
Steps cleaning(const Causes &causes, const Circumstances &circumstances) {
  constexpr Size most_named = 12;
  const std::string first = causes.files.empty() ? "" : causes.files.front();
  const auto above = [&](const char *name) {
    return circumstances.typed(to_text(enclosing_folder(to_path(first), name)));
  };
  if (contains(first, "/target/") && !above("Cargo.toml").empty()) {
    // (cargo does not look at what a build script has written.)
    return {{"Clean the build.", cure::Command{{"cargo", "clean", "--manifest-path",
                                                above("Cargo.toml") + "/Cargo.toml"}}}};
  }
  if (causes.files.size() > most_named && !above("CMakeCache.txt").empty()) {
    return {{"Clean the build.",
             cure::Command{{"cmake", "--build", above("CMakeCache.txt"), "--target", "clean"}}}};
  }
  Steps steps;
  Words paths;
  for (const std::string &file : causes.files) {
    const Size temporary = file.find("/build/temp.");
    add_once(paths, circumstances.typed(
                        temporary == std::string::npos
                            ? file
                            : file.substr(0, file.find('/', file.find("temp.", temporary)))));
  }
  if (!paths.empty()) {
    steps.push_back({"Delete what the build would keep.", cure::Delete{paths}});
  }
  if (causes.has_unknown_file) {
    steps.push_back({"Delete the old objects that are named above, if the build makes them.", {}});
  }
  return steps;
}

} // namespace

cure::Step run_again(const std::string &text, const Circumstances &circumstances,
                     const Words &options) {
  Words words = circumstances.words;
  if (words.empty()) {
    words = {"run", "--for", circumstances.request, "--", "cmake", "--build", circumstances.folder};
  }
  Words command(std::find(words.begin(), words.end(), "--"), words.end());
  words.resize(words.size() - command.size());
  // Requests add up, so a new one takes the place of all.
  for (Size at = 0; at < words.size() && options.front() == "--for"; ++at) {
    if (starts_with(words[at], "--for=") || words[at] == "--for") {
      const auto first = words.begin() + static_cast<std::ptrdiff_t>(at--);
      words.erase(first, first + (*first == "--for" ? 2 : 1));
    }
  }
  for (const std::string &option : options) {
    add_once(words, option);
  }
  // pip has installed and cached the last build.
  const auto install = std::find(command.begin(), command.end(), "install");
  const auto is_pip = [](const std::string &word) { return starts_with(base_name(word), "pip"); };
  if (circumstances.has_installed && install != command.end() &&
      std::any_of(command.begin(), install, is_pip) &&
      std::find(install, command.end(), "--no-cache-dir") == command.end()) {
    command.insert(install + 1, {"--force-reinstall", "--no-deps", "--no-cache-dir"});
  }
  append(words, command);
  words.insert(words.begin(), "gencode");
  return {text, cure::Command{words}};
}

Steps advise(const Facts &facts, const Build &build, const std::vector<BuildVerdict> &verdicts,
             const Circumstances &circumstances) {
  const Causes causes = causes_of(facts, build, verdicts);
  const std::string flags =
      "the flags that `gencode flags " + shell_word(circumstances.request) + "` prints";
  const bool is_run = !circumstances.words.empty();
  Steps steps;
  const auto say = [&steps](bool applies, const std::string &text) {
    steps.resize(steps.size() + (applies ? 1 : 0), {text, {}});
  };
  say(!circumstances.own_option.empty(),
      "Try the project's own option: " + circumstances.own_option);
  // Under --force, what nvcc was seen to compile has the request's archs already.
  if (causes.has(Cause::kept) || causes.has(Cause::suffixes) ||
      (causes.has(Cause::archs) && !circumstances.is_forced)) {
    const Steps clean = cleaning(causes, circumstances);
    const std::string option = causes.has(Cause::suffixes) ? "--force-all" : "--force";
    steps.insert(steps.end(), clean.begin(), clean.end());
    steps.push_back(run_again("Build again with " + option +
                                  ", which replaces the archs of each call of nvcc" +
                                  (option == "--force" ? "." : ", also those with a suffix."),
                              circumstances, {option}));
    say(circumstances.has_installed &&
            !contains(join(std::get<cure::Command>(steps.back().change).words, " "),
                      "--no-cache-dir"),
        "pip may have installed and cached this build, so give it --force-reinstall --no-deps "
        "--no-cache-dir.");
  } else {
    say(causes.has(Cause::archs),
        "A call of nvcc for one cubin, or a suffix that the request turns off, leaves --force no "
        "choice: have the build compile for each GPU, as sm_90a where the code needs that.");
  }
  say(causes.has(Cause::unwatched),
      "Its compile was not seen, as under clang, a daemon or a cleared environment, so its archs "
      "cannot be replaced. Give that compile " +
          flags + ", and clean the build.");
  say(causes.has(Cause::ready_made),
      std::string(is_run ? "This build has not compiled" : "No target has compiled") +
          " that code. If it is ready-made, you need a build of that for " +
          join(causes.items, ", ") + ". If it is yours, compile it with " + flags + '.' +
          (circumstances.has_installed ? " pip compiles a package if it is given --force-reinstall "
                                         "--no-deps --no-cache-dir --no-binary <its name>."
                                       : ""));
  // The last step of a build sees no call of nvcc, and one that also links leaves no object.
  if (!causes.custom_outputs.empty() && !is_run) {
    steps.push_back({"If a custom command compiles it, delete its output.",
                     cure::Delete{causes.custom_outputs}});
    steps.push_back(run_again("Then have --force replace its archs.", circumstances, {"--force"}));
  }
  say(causes.has(Cause::guard), "The source leaves those kernels out, or hollow, on this arch: "
                                "look at its guards on __CUDA_ARCH__.");
  say(causes.has(Cause::driver), "Update the driver, or clean the build and make it with a toolkit "
                                 "of the driver's major version, without COMPRESS.");
  say(is_run && causes.has_only_partial,
      "If that code is never launched on those GPUs, add --allow-partial instead.");
  return steps;
}

} // namespace gencode
