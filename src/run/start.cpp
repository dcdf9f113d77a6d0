// The environment in which the command of a run starts.
#include "run/run.hpp"
#include "tree/tree.hpp"

namespace gencode {
namespace {

void prepend(const char *name, const std::string &value, char separator = ':') {
  const std::string old = environment(name);
  set_variable(name, old.empty() ? value : value + separator + old);
}

// Whether the user's own TORCH_CUDA_ARCH_LIST serves the GPUs, while the PyTorch that would build
// is not seen to take <ours>. Each release lists the archs that it takes.
bool keeps_torch_list(const Run &run, const std::string &ours) {
  Images images;
  for (const std::string &entry : split(environment("TORCH_CUDA_ARCH_LIST"), "; ")) {
    const std::string arch = replaced(entry.substr(0, entry.find('+')), ".", "");
    images.merge(
        parse_images(arch + "-real " + (contains(entry, "+PTX") ? arch + "-virtual" : "")));
  }
  const auto takes_ours = [&](const std::string &site) {
    const std::string text =
        replaced(DiskTree().text(site + "/torch/utils/cpp_extension.py"), "\"", "'");
    return all_in(split(replaced(ours, "+PTX", ""), ";"),
                  [&](auto &arch) { return contains(text, '\'' + arch + '\''); });
  };
  return !run.job().is_on("force") && all_in(gpus_of(run.job()), [&](const Gpu &gpu) {
    return picked_image(Facts(), images, gpu) != nullptr;
  }) && !any_in(sites_of({}), takes_ours);
}

// Has this program see each call of nvcc and of cmake.
void intercept_calls(const Run &run) {
  const std::string watcher = to_text(own_program());
  const std::string name = "gencode-preload.so";
  const fs::path beside = own_program().replace_filename(name);
  const fs::path library =
      path_exists(beside) ? beside : run.job().path("root") / "programs" / name;
  // A build may record where it found cmake, so that place should outlive the run.
  const fs::path links = run.job().path("cache") / ("links-" + digest_of(watcher));
  std::error_code is_there;
  fs::create_directory(links, is_there);
  fs::create_symlink(own_program(), links / "cmake", is_there);
  // LD_PRELOAD cannot hold a space or a colon. A link may do, and the loader also takes a bare
  // name.
  std::string preload = to_text(library);
  for (const fs::path &link : {links / name, run.scratch() / name}) {
    if (contains_any(preload, {" ", ":"})) {
      fs::create_symlink(library, link, is_there);
      preload = to_text(link);
    }
  }
  if (contains_any(preload, {" ", ":"})) {
    preload = name;
    prepend("LD_LIBRARY_PATH", to_text(links));
  }
  prepend("LD_PRELOAD", preload);
  prepend("PATH", to_text(links));
  set_variable("_GENCODE_WATCHER", watcher);
}

// Keeps the compiler caches that we do not see from mixing up forced code with the build's own.
void salt_caches(const Run &run) {
  const std::string salt = std::string(data_file("version.txt")) + run.job().text("salt");
  write_text(run.scratch() / "salt", salt);
  prepend("CCACHE_EXTRAFILES", to_text(run.scratch() / "salt"));
  prepend("BUILDCACHE_HASH_EXTRA_FILES", to_text(run.scratch() / "salt"));
  prepend("SCCACHE_C_CUSTOM_CACHE_BUSTER", digest_of(salt), '-');
}

// scikit-build and its like run a CMake of their own, and split CMAKE_ARGS at spaces.
std::string cmake_args(const Run &run) {
  std::string script = run.cache_script();
  if (contains(script, " ")) {
    write_text(run.scratch() / "cache_script.cmake", "include([==[" + script + "]==])\n");
    script = to_text(run.scratch() / "cache_script.cmake");
  }
  const auto is_one_word = [](const std::string &word) { return !contains(word, " "); };
  const auto is_users = [](const std::string &word) {
    return !matches_glob(word, "-D*GENCODE_*:INTERNAL=*") &&
           !matches_glob(word, "-C*cache_script.cmake");
  };
  Words words = those_in(run.job().all("cmake-option"), is_one_word);
  // An outer run's options are not for this one.
  const std::string own = environment("CMAKE_ARGS");
  append(words,
         environment("_GENCODE_RUN").empty() ? Words{own} : those_in(split(own, " "), is_users));
  append(words, those_in(Words{"-C" + script}, is_one_word));
  return join(words, " ");
}

} // namespace

void set_variables(const Run &run) {
  Words settings = run.job().all("variable");
  settings.push_back("GENCODE_FOR=" + run.job().text("request"));
  append(settings, those_in(build_switches(), [](const std::string &setting) {
           return environment(split(setting, "=").at(0).c_str()).empty();
         }));
  for (const std::string &setting : settings) {
    const std::string name = split(setting, "=").at(0);
    const std::string value = setting.substr(name.size() + 1);
    if (name != "TORCH_CUDA_ARCH_LIST" || !keeps_torch_list(run, value)) {
      set_variable(name, value);
    }
    // So that a project can tell these from the builder's own: see modules/project/inputs.cmake.
    if (is_one_of(name, {"GENCODE_FOR", "CUDAARCHS", "TORCH_CUDA_ARCH_LIST"})) {
      set_variable("_GENCODE_RUN_" + name, value);
    }
  }
  set_variable("CMAKE_ARGS", cmake_args(run));
  set_variable("_GENCODE_RUN", to_text(run.scratch()));
  if (run.job().text("unwatched").empty()) {
    intercept_calls(run);
  }
  if (run.job().is_on("force")) {
    salt_caches(run);
  }
}

} // namespace gencode
