// Finds and reads the files that a build may have left.
#include "judge/plan.hpp"
#include "run/products/products.hpp"

#include "tree/loader.hpp"
#include "tree/places.hpp"
#include "tree/walk.hpp"

namespace gencode {
namespace {

bool configures(const std::string &name) {
  return is_one_of(name, {"cmake.check_cache", "Makefile", "build.ninja", "meson-log.txt"}) ||
         starts_with(name, "config.") || ends_with(name, ".mk");
}

class BuildCollector {
public:
  BuildCollector(const Facts &facts, KnownOutputs known)
      : facts_(facts), known_(std::move(known)), claims_(known_.claims), files_(known_.deleted) {
    build_.makers = known_.makers;
    walk_.follows_links = false;
    walk_.enters = [this](const std::string &folder) { return enters(folder); };
    walk_.on_file = [this](const std::string &file, const std::string &) { add(file); };
  }

  Build run(const Gpus &gpus) {
    search();
    read_claimed(false);
    // What pip has built in a folder that is gone is known by its units, wherever it was put.
    if (any_in(known_.deleted,
               [this](const FoundFile &one) { return !has_survived(one.binary); })) {
      is_in_environment_ = true;
      for (const std::string &folder : Words(environments_)) {
        walk_.visit(folder);
      }
      read_claimed(false);
    }
    for (const std::string &file : has_found_nothing() ? known_.of_other_commands : Words()) {
      claim(file, Claim::recorded);
    }
    read_claimed(false);
    build_.is_all_that_is_there = has_found_nothing();
    const bool falls_short = any_in(files_, [&](const FoundFile &file) {
      return any_in(gpus,
                    [&](const Gpu &gpu) { return !judge(facts_, file.binary, gpu).gaps.empty(); });
    });
    if (falls_short) {
      find_originals();
    }
    read_claimed(falls_short || !known_.folders.empty());
    trace(files_, build_, [this](const Binary &binary) { return read(binary.name, false, true); });
    return std::move(build_);
  }

private:
  // And that is not because the command has only configured.
  [[nodiscard]] bool has_found_nothing() const {
    return known_.is_idle && files_.empty() && build_.plain_binaries.empty() &&
           build_.errors.empty() && (known_.has_run_builder || !build_.has_configured);
  }

  void search() {
    for (const Record &job : known_.injected) {
      const Record files = Record::load(job.path("files"));
      for (const std::string &path : files.all("spared")) {
        spared_.insert(real_text(path));
      }
      for (const std::string &target : files.all("spared-target")) {
        spared_.insert(target + ".dir");
      }
      for (const std::string &path : files.all("output")) {
        claims_[real_text(path)] = Claim::made;
      }
      append(ready_made_, each_of(job.all("ready-made"), real_text));
      builds_.emplace(real_text(job.text("build")), times_of(job.path("since")).written);
    }
    for (const std::string &folder : known_.folders) {
      walk_.visit(folder);
    }
    for (const auto &[folder, since] : builds_) {
      walk_.visit(folder);
    }
  }

  bool enters(const std::string &folder) {
    const std::string name = base_name(folder);
    if (!is_in_environment_ && is_environment(to_path(folder))) {
      environments_.push_back(folder);
      return false;
    }
    const bool is_download = ends_with(name, "-src") && ends_with(folder_of(folder), "/_deps");
    // rustc keeps objects of earlier builds in its incremental cache.
    return !is_one_of(folder, {"/proc", "/sys", "/dev"}) &&
           !is_one_of(name, {".git", ".gencode", ".cache", "incremental"}) && !is_download &&
           !is_compiler_test(folder + '/') && !is_in(ready_made_, folder);
  }

  void add(const std::string &file) {
    const FileTimes times = times_of(to_path(file));
    if (known_.of_other_runs.count(file) != 0 || is_compiler_test(file)) {
      return;
    }
    const bool is_in_build = any_in(builds_, [&](const auto &build) {
      return lies_in(file, build.first) && times.written >= build.second;
    });
    if (times.changed >= known_.started) {
      build_.has_configured |= configures(base_name(file));
      const bool is_unpacked =
          is_in_environment_ || (times.written < known_.started && !is_in_build);
      claim(file, is_unpacked ? Claim::unpacked : Claim::changed);
    } else if (!is_in_environment_ && looks_binary(to_path(file), times) &&
               spared_.count(file) == 0 && !any_in(split(file, "/"), [this](const auto &name) {
                 return spared_.count(name) != 0;
               })) {
      claim(file, is_in_build ? Claim::in_build_folder : Claim::unknown);
    }
  }

  // Any claim is better than none.
  void claim(const std::string &path, Claim why) {
    Claim &known = claims_.emplace(path, why).first->second;
    known = known == Claim::unknown ? why : known;
  }

  Binary read(const std::string &path, bool is_quick, bool must_succeed) {
    ReadOptions options;
    options.with_ids = true;
    options.is_quick = is_quick;
    Binary binary;
    const std::string error = attempt([&] { binary = read_unpacked(to_path(path), options); });
    resolve_device_links(facts_, binary);
    if (must_succeed && !error.empty() && path_exists(to_path(path))) {
      build_.errors.push_back({path, error});
    }
    return binary;
  }

  void look_at(const std::string &path, Claim why) {
    const Binary binary = read(path, true, why != Claim::unpacked && why != Claim::unknown);
    if (binary.kind == BinaryKind::linked && why <= Claim::changed) {
      for (const std::string &library : own_libraries(path, known_.link_folders)) {
        claim(library, Claim::library);
      }
    }
    const auto package = known_.packages.find(path);
    if (binary.has_code()) {
      files_.push_back({binary, why, package == known_.packages.end() ? "" : package->second});
      if (binary.kind >= BinaryKind::object && why != Claim::unpacked) {
        learn_from_object(binary, why);
      }
    } else if (!binary.machine.empty() && binary.kind != BinaryKind::image &&
               (why <= Claim::recorded ||
                (why == Claim::library && package != known_.packages.end()))) {
      build_.plain_binaries.push_back(path);
    }
  }

  void read_claimed(bool with_unknown) {
    // A program brings its libraries, which may come earlier in the order.
    for (Size count = ~Size{0}; count != seen_.size();) {
      count = seen_.size();
      for (const auto &[path, why] : std::map(claims_)) {
        if ((with_unknown || why != Claim::unknown) && seen_.insert(path).second) {
          look_at(path, why);
        }
      }
    }
  }

  // For a unit whose compile was not seen. The last step of a build sees none.
  void learn_from_object(const Binary &object, Claim why) {
    const bool is_new = why == Claim::made || why == Claim::changed;
    Maker maker{is_new ? Origin::unwatched : Origin::kept, object.name, object.name,
                is_declared_narrow(object.name)};
    if (known_.folders.empty() ? why != Claim::unknown : is_new && known_.has_made_host_source) {
      maker.origin = Origin::watched;
    }
    // CMake compiles an object again when its flags change, but it does not see those of --force.
    maker.is_current =
        maker.origin != Origin::kept || (contains(object.name, ".dir/") && !known_.is_forced);
    for (const UnitId id : object.unit_ids) {
      build_.makers.emplace(id, maker);
    }
  }

  // Of what may only have been copied into an injected build.
  void find_originals() {
    std::set<std::string> names;
    for (const FoundFile &file : files_) {
      if (file.claim == Claim::changed || file.claim == Claim::in_build_folder) {
        names.insert(base_name(file.binary.name));
      }
    }
    Walk originals(machine_);
    originals.enters = [this](const auto &folder) {
      return !machine_.has(folder + "/CMakeCache.txt");
    };
    originals.on_file = [&](const std::string &file, const std::string &) {
      if (names.count(base_name(file)) != 0) {
        claim(file, Claim::unknown);
      }
    };
    for (const std::string &path : names.empty() ? Words() : ready_made_) {
      machine_.has(path, NodeKind::folder) ? originals.visit(path) : originals.on_file(path, path);
    }
  }

  [[nodiscard]] bool has_survived(const Binary &deleted) const {
    return all_in(deleted.unit_ids, [this](UnitId id) {
      return any_in(files_, [id](const FoundFile &one) {
        return one.claim != Claim::deleted && one.binary.unit_ids.count(id) != 0;
      });
    });
  }

  const Facts &facts_;
  KnownOutputs known_;
  std::map<std::string, Claim> &claims_;
  std::vector<FoundFile> files_; // those with GPU code
  DiskTree machine_;
  Walk walk_{machine_};
  std::map<std::string, Size> builds_; // the injected ones, and since when they are there
  std::set<std::string> spared_;       // files, and the folders of their objects
  Words ready_made_;
  std::set<std::string> seen_;
  Words environments_;
  bool is_in_environment_ = false;
  Build build_;
};

} // namespace

Build collect_build(const Facts &facts, const Gpus &gpus, KnownOutputs known) {
  return BuildCollector(facts, std::move(known)).run(gpus);
}

bool is_compiler_test(const std::string &path) {
  return contains_any(path, {"/CMakeTmp/", "/CMakeScratch/", "/CompilerId", "/CMakeCUDACompilerABI",
                             "/CMakeDetermineCompilerABI", "/meson-private/", "/conftest"});
}

// modules/project/narrowed.cmake writes that into the build folder.
bool is_declared_narrow(const std::string &object) {
  static std::map<fs::path, Record> by_build_folder;
  const std::string file = "CMakeFiles/gencode/narrowed";
  const fs::path folder = contains(object, ".dir/")
                              ? enclosing_folder(to_path(object).parent_path(), file)
                              : fs::path();
  if (folder.empty()) {
    return false;
  }
  if (by_build_folder.count(folder) == 0) {
    by_build_folder[folder] = Record::load(folder / file);
  }
  return any_in(by_build_folder[folder].records("target"), [&](const Record *target) {
    std::vector<PlannedSource> sources;
    for (const char *group : {"source", "other"}) {
      for (const std::string &source : target->all(group)) {
        sources.push_back({source, group, {}, {}});
      }
    }
    const PlannedSource *source = source_of(object, sources);
    return contains(object, '/' + target->value() + ".dir/") &&
           (sources.empty() || (source != nullptr && source->group == "source"));
  });
}

} // namespace gencode
