// What to do about a build that fails. No command deletes a file that the user could miss.
#include "run/products/products.hpp"
#include "tree/tree.hpp"

namespace gencode {
namespace {

// Build systems keep an object whose flags have changed, and all compile a source that is newer.
Steps compiling_again(const std::vector<Maker> &makers, const RunOptions &options) {
  // CMake's custom commands need not name their sources, but its clean knows their outputs.
  for (const std::string &folder : options.cmake_builds) {
    if (options.words.empty() || any_in(makers, [&](const Maker &one) {
          return lies_in(one.object, folder) && !contains(one.object, ".dir/");
        })) {
      return {command_step("Clean the build.", {"cmake", "--build", folder, "--target", "clean"})};
    }
  }
  constexpr Size most_named = 20;
  std::set<std::string> sources;
  bool are_known = true;
  for (const Maker &maker : makers) {
    are_known &= maker.name != maker.object;
    if (maker.name != maker.object && path_exists(to_path(maker.name))) {
      sources.insert(options.shown(maker.name));
    }
  }
  const bool are_here = all_in(sources, [](const std::string &one) { return one[0] != '/'; });
  Words words = {"touch", "-c", "--"};
  words.insert(words.end(), sources.begin(), sources.end());
  Steps steps;
  const std::string text = "Have the build compile its CUDA sources again.";
  if (!sources.empty() && (!are_here || (are_known && sources.size() <= most_named))) {
    steps.push_back(command_step(text, words));
  }
  if (!are_known || (steps.empty() && !sources.empty())) {
    steps.push_back(
        command_step(text, {"find", ".", "-name", "*.cu", "-exec", "touch", "{}", "+"}));
  }
  return steps;
}

// Why the products fail. Adds what has made them to <makers>.
std::set<Cause> causes_of(const Build &build, const std::vector<BuildVerdict> &verdicts,
                          const RunOptions &options, std::vector<Maker> &makers) {
  std::set<Cause> causes;
  for (const BuildVerdict &result : verdicts) {
    for (const ProductVerdict &verdict : result.products) {
      if (verdict.is_ok && result.outcome != Outcome::none) {
        continue;
      }
      causes.insert(verdict.causes.begin(), verdict.causes.end());
      // The last step of a build sees no call of nvcc, and one that also links leaves no object.
      if (options.words.empty() && verdict.product->is_custom &&
          verdict.causes.count(Cause::ready_made) != 0) {
        causes.insert(Cause::archs);
      }
      if (result.outcome == Outcome::none && !verdict.narrowed.empty()) {
        causes.insert(Cause::suffixes);
      }
      // All its sources, since a device link takes the archs of all its inputs.
      for (const Binary &binary : verdict.product->binaries) {
        append(makers, each_of(binary.parts, [&](const Part &one) { return build.maker_of(one); }));
      }
    }
  }
  return causes;
}

} // namespace

Step run_again(const std::string &text, const RunOptions &options, const Words &more) {
  Words words = options.words;
  if (words.empty()) {
    words = {"run", "--for", options.request, "--", "cmake", "--build", options.folder};
  }
  Words command(std::find(words.begin(), words.end(), "--"), words.end());
  words.resize(words.size() - command.size());
  // Requests add up, so a new one takes the place of all.
  for (Size at = 0; at < words.size() && more.front() == "--for"; ++at) {
    if (starts_with(words[at], "--for=") || words[at] == "--for") {
      const auto first = words.begin() + static_cast<std::ptrdiff_t>(at--);
      words.erase(first, first + (*first == "--for" ? 2 : 1));
    }
  }
  for (const std::string &option : more) {
    add_once(words, option);
  }
  // An installer that has succeeded would keep what it has installed.
  const auto install = std::find(command.begin(), command.end(), "install");
  for (const auto &[tool, flags] :
       {std::pair{"pip", Words{"--force-reinstall", "--no-deps", "--no-cache-dir"}},
        {"cargo", Words{"--force"}}}) {
    const auto is_it = [tool = tool](const std::string &word) {
      return starts_with(base_name(word), tool);
    };
    if (options.has_installed && install != command.end() &&
        std::any_of(command.begin(), install, is_it)) {
      const Words lacking =
          those_in(flags, [&](const auto &flag) { return !is_in(command, flag); });
      command.insert(install + 1, lacking.begin(), lacking.end());
      break;
    }
  }
  append(words, command);
  words.insert(words.begin(), "gencode");
  return command_step(text, words);
}

Steps advise(const Build &build, const std::vector<BuildVerdict> &verdicts,
             const RunOptions &options) {
  std::vector<Maker> makers;
  const std::set<Cause> causes = causes_of(build, verdicts, options, makers);
  const auto has = [&](Cause cause) { return causes.count(cause) != 0; };
  const std::string flags =
      "the flags that `gencode flags " + shell_word(options.request) + "` prints";
  const bool is_run = !options.words.empty();
  Steps steps;
  const auto say = [&steps](bool applies, const std::string &text) {
    append(steps, applies ? Steps{{text}} : Steps());
  };
  say(!options.own_option.empty(), "Try the project's own option: " + options.own_option);
  // Under --force, what nvcc was seen to compile has the request's archs already.
  if (!is_on_windows &&
      (has(Cause::kept) || has(Cause::suffixes) || (has(Cause::archs) && !options.is_forced))) {
    const std::string option = has(Cause::suffixes) ? "--force-all" : "--force";
    append(steps, compiling_again(
                      those_in(makers, [](auto &one) { return one.origin != Origin::ready_made; }),
                      options));
    steps.push_back(run_again("Build again with " + option +
                                  ", which replaces the archs of each call of nvcc" +
                                  (option == "--force" ? "." : ", also those with a suffix."),
                              options, {option}));
    say(options.has_installed && !is_in(options.words, "install"),
        "An installer may keep this build: give pip --force-reinstall --no-deps --no-cache-dir.");
  } else {
    say(has(Cause::archs) && options.is_forced,
        "A call of nvcc for one cubin, or a suffix that the request turns off, leaves --force no "
        "choice: have the build compile for each GPU, as sm_90a where the code needs that.");
    say(is_on_windows && (has(Cause::kept) || has(Cause::archs)),
        "Clean the build, and compile with " + flags + '.');
  }
  say(has(Cause::unwatched),
      "Its compile was not seen, as under clang, a daemon or a cleared environment, so its archs "
      "cannot be replaced. Give that compile " +
          flags + ", and clean the build.");
  say(has(Cause::ready_made),
      "This build was not seen to compile that code. If it is ready-made, you need a build of that "
      "for " +
          join(each_of(verdicts, [](auto &one) { return one.gpu.item; }), ", ") +
          ". If it is yours, compile it with " + flags + '.');
  say(has(Cause::guard), "The source leaves those kernels out, or hollow, on this arch: "
                         "look at its guards on __CUDA_ARCH__.");
  say(has(Cause::driver), "Update the driver, or clean the build and make it with a toolkit that "
                          "is no newer than the driver, without COMPRESS.");
  say(is_run && all_in(verdicts, [](auto &one) { return one.outcome == Outcome::partial; }),
      "If that code is never launched on those GPUs, add --allow-partial instead.");
  return steps;
}

} // namespace gencode
