#include "products/survey.hpp"

#include "base/lists.hpp"
#include "files/places.hpp"
#include "files/walk.hpp"

#include <map>

namespace gencode {
namespace {

bool configures(const std::string &name) {
  return is_one_of(name, {"cmake.check_cache", "Makefile", "build.ninja", "meson-log.txt"}) ||
         starts_with(name, "config.") || ends_with(name, ".mk");
}

class Surveyor {
public:
  explicit Surveyor(const Scope &scope) : scope_(scope) {
    for (const Record &job : scope.injected) {
      const std::string name = job.text("files");
      const Record files = Record::load(to_path(name));
      for (const std::string &path : files.all("spared")) {
        spared_.insert(real_path(to_path(path)));
      }
      for (const std::string &target : files.all("spared-target")) {
        spared_folders_.insert(target + ".dir");
      }
      for (const std::string &path : files.all("output")) {
        outputs_.insert(real_path(to_path(path)));
      }
      for (const std::string &path : job.all("ready-made")) {
        result_.ready_made.push_back(real_path(to_path(path)));
      }
      builds_.emplace(real_path(job.path("build")), times_of(job.path("since")).written);
    }
    walk_.enters = [this](const std::string &folder) { return enters(to_path(folder)); };
    walk_.on_file = [this](const std::string &file, const std::string &) { add(to_path(file)); };
    walk_.follows_links = false;
  }

  Survey run() {
    if (!scope_.working_folder.empty()) {
      walk_.visit(to_text(scope_.working_folder));
    }
    for (const auto &[folder, since] : builds_) {
      walk_.visit(to_text(folder));
    }
    is_elsewhere_ = true;
    for (const fs::path &folder : scope_.others) {
      // All of /tmp, or of a home folder, is not where this build works.
      is_shallow_ = is_under(scope_.working_folder, folder) ||
                    is_under(fs::temp_directory_path(error_), folder);
      walk_.visit(to_text(folder));
    }
    for (const fs::path &output : std::set<fs::path>(outputs_)) {
      add(output);
    }
    return std::move(result_);
  }

private:
  bool enters(const fs::path &folder) {
    const std::string path = to_text(folder);
    const std::string name = to_text(folder.filename());
    const bool is_download = ends_with(name, "-src") && folder.parent_path().filename() == "_deps";
    // (What pip installs is judged where it was built.)
    return !is_shallow_ && !is_one_of(path, {"/proc", "/sys", "/dev"}) && name != ".git" &&
           !is_download && !is_compiler_test(path + '/') && !is_environment(folder) &&
           std::find(result_.ready_made.begin(), result_.ready_made.end(), folder) ==
               result_.ready_made.end();
  }

  // Since when the injected build in which <file> lies has been there; never, if it is in none.
  [[nodiscard]] Size since_for(const fs::path &file) const {
    for (const auto &[folder, since] : builds_) {
      if (is_under(file, folder)) {
        return since;
      }
    }
    return ~Size{0};
  }

  [[nodiscard]] bool is_spared(const fs::path &file) const {
    return spared_.count(file) != 0 ||
           (!spared_folders_.empty() && any_in(file, [&](const fs::path &name) {
             return spared_folders_.count(to_text(name)) != 0;
           }));
  }

  void add(const fs::path &file) {
    const FileTimes times = times_of(file);
    const bool is_output = !outputs_.empty() && outputs_.erase(file) != 0;
    SurveyedFile found{file, times.written, times.changed >= scope_.started, false};
    if (times.changed == 0 || (found.has_changed && is_compiler_test(to_text(file)))) {
      return;
    }
    const bool is_current = is_output || times.written >= since_for(file);
    if (found.has_changed) {
      found.needs_proof = !is_current && (is_elsewhere_ || times.written < scope_.started);
      result_.has_configured |= !is_elsewhere_ && configures(to_text(file.filename()));
      result_.recent.push_back(std::move(found));
    } else if (is_output || (looks_binary(file, times) && !is_spared(file))) {
      found.needs_proof = !is_current && is_shallow_;
      (is_current ? result_.recent : result_.older).push_back(std::move(found));
    }
  }

  const Scope &scope_;
  Survey result_;
  DiskTree machine_;
  Walk walk_{machine_};
  std::map<fs::path, Size> builds_;
  std::set<fs::path> spared_;
  std::set<std::string> spared_folders_; // of their objects
  std::set<fs::path> outputs_;
  bool is_elsewhere_ = false;
  bool is_shallow_ = false;
  std::error_code error_;
};

} // namespace

Survey survey(const Scope &scope) { return Surveyor(scope).run(); }

bool is_compiler_test(const std::string &path) {
  return contains_any(path, {"/CMakeTmp/", "/CMakeScratch/", "/CompilerId", "/CMakeCUDACompilerABI",
                             "/CMakeDetermineCompilerABI", "/meson-private/", "/conftest."});
}

} // namespace gencode
