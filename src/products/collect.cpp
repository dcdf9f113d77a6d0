#include "products/collect.hpp"

#include "base/lists.hpp"
#include "files/loader.hpp"
#include "files/places.hpp"
#include "files/walk.hpp"
#include "judge/verdict.hpp"
#include "products/declarations.hpp"

namespace gencode {
namespace {

bool configures(const std::string &name) {
  return is_one_of(name, {"cmake.check_cache", "Makefile", "build.ninja", "meson-log.txt"}) ||
         starts_with(name, "config.") || ends_with(name, ".mk");
}

std::string real_text(const std::string &path) { return to_text(real_path(to_path(path))); }

class BuildCollector {
public:
  BuildCollector(const Facts &facts, const Gpus &gpus, Leads leads)
      : facts_(facts), gpus_(gpus), leads_(std::move(leads)), claims_(leads_.claims) {
    evidence_.makers = leads_.makers;
    evidence_.files = leads_.deleted;
    walk_.follows_links = false;
    walk_.enters = [this](const std::string &folder) { return enters(folder); };
    walk_.on_file = [this](const std::string &file, const std::string &) { add(file); };
  }

  Collected run() {
    search();
    read_claimed();
    for (const std::string &file : has_found_nothing() ? leads_.of_earlier_commands : Words()) {
      claims_.emplace(file, Claim::recorded);
    }
    read_claimed();
    // What pip has built in a folder that is gone is known by its units, wherever it was put.
    if (any_in(leads_.deleted,
               [this](const Sighting &one) { return !is_accounted_for(one.binary); })) {
      is_in_environment_ = true;
      for (const std::string &folder : Words(environments_)) {
        walk_.visit(folder);
      }
      read_claimed();
    }
    evidence_.looks_back = leads_.may_look_back && has_found_nothing();
    // Only a fault is worth tracing to the older files.
    if (evidence_.looks_back ||
        any_in(evidence_.files, [this](const Sighting &one) { return falls_short(one.binary); })) {
      read_old();
    }
    result_.build = trace(std::move(evidence_),
                          [this](const Binary &binary) { return read(binary.name, false, true); });
    return std::move(result_);
  }

private:
  // And that is not because the command has only configured.
  [[nodiscard]] bool has_found_nothing() const {
    return evidence_.files.empty() && result_.plain_binaries.empty() && result_.errors.empty() &&
           (leads_.has_run_builder || !result_.has_configured);
  }

  void search() {
    for (const Record &job : leads_.injected) {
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
      for (const std::string &path : job.all("ready-made")) {
        ready_made_.insert(real_text(path));
      }
      builds_.emplace(real_text(job.text("build")), times_of(job.path("since")).written);
    }
    if (!leads_.working_folder.empty()) {
      walk_.visit(leads_.working_folder);
    }
    for (const auto &[folder, since] : builds_) {
      walk_.visit(folder);
    }
    // All of a home folder is not where this build works.
    for (const std::string &folder : leads_.other_folders) {
      if (!lies_in(leads_.working_folder, folder)) {
        walk_.visit(folder);
      }
    }
  }

  bool enters(const std::string &folder) {
    const std::string name = base_name(folder);
    if (!is_in_environment_ && is_environment(to_path(folder))) {
      environments_.push_back(folder);
      return false;
    }
    const bool is_download = ends_with(name, "-src") && ends_with(folder_of(folder), "/_deps");
    return !is_one_of(folder, {"/proc", "/sys", "/dev"}) &&
           !is_one_of(name, {".git", ".gencode"}) && !is_download &&
           !is_compiler_test(folder + '/') && ready_made_.count(folder) == 0;
  }

  void add(const std::string &file) {
    const FileTimes times = times_of(to_path(file));
    const bool has_changed = times.changed >= leads_.started;
    if (ends_with(file, ".cu")) {
      source_stems_.insert(split(base_name(file), ".").front());
    }
    if (claims_.count(file) != 0 || leads_.of_other_runs.count(file) != 0) {
      return;
    }
    const bool is_standing = any_in(builds_, [&](const auto &build) {
      return lies_in(file, build.first) && times.written >= build.second;
    });
    if (has_changed && !is_compiler_test(file)) {
      result_.has_configured |= configures(base_name(file));
      const bool is_unpacked =
          is_in_environment_ || (times.written < leads_.started && !is_standing);
      claims_[file] = is_unpacked ? Claim::unpacked : Claim::changed;
    } else if (!has_changed && !is_in_environment_ && looks_binary(to_path(file), times) &&
               spared_.count(file) == 0 &&
               !any_in(split(file, "/"),
                       [this](const std::string &name) { return spared_.count(name) != 0; })) {
      is_standing ? static_cast<void>(claims_[file] = Claim::standing) : old_.push_back(file);
    }
  }

  Binary read(const std::string &path, bool is_quick, bool must_succeed) {
    ReadOptions options;
    options.with_ids = true;
    options.is_quick = is_quick;
    Binary binary;
    const std::string error = attempt([&] { binary = read_unpacked(to_path(path), options); });
    resolve_device_links(facts_, binary);
    if (must_succeed && !error.empty() && path_exists(to_path(path))) {
      result_.errors.push_back({path, error});
    }
    return binary;
  }

  void sight(const std::string &path, Claim claim) {
    const Binary binary = read(path, true, claim != Claim::unpacked && claim != Claim::old);
    const bool is_own = claim <= Claim::changed;
    if (binary.kind == BinaryKind::linked && is_own) {
      for (const std::string &library : own_libraries(path, leads_.link_folders)) {
        claims_.emplace(library, Claim::library);
      }
    }
    if (!binary.has_code()) {
      if (!binary.machine.empty() && binary.kind != BinaryKind::image &&
          (claim <= Claim::recorded || leads_.packages.count(path) != 0)) {
        result_.plain_binaries.push_back(path);
      }
      return;
    }
    if (binary.kind >= BinaryKind::object && claim != Claim::unpacked) {
      learn_from_object(binary, claim);
    }
    const auto package = leads_.packages.find(path);
    evidence_.files.push_back(
        {binary, claim, package == leads_.packages.end() ? "" : package->second});
  }

  void read_claimed() {
    // (A program brings its libraries, which may come earlier in the order.)
    for (Size count = 0; count != claims_.size();) {
      count = claims_.size();
      for (const auto &[path, claim] : std::map(claims_)) {
        if (sighted_.insert(path).second) {
          sight(path, claim);
        }
      }
    }
  }

  // For a unit whose compile was not seen.
  void learn_from_object(const Binary &object, Claim claim) {
    const bool is_new = claim == Claim::made || claim == Claim::changed;
    Maker maker{is_new ? Origin::unwatched : Origin::kept, object.name, object.name,
                declarations_.covers(object.name)};
    maker.origin =
        leads_.working_folder.empty() && claim != Claim::old ? Origin::watched : maker.origin;
    // CMake compiles an object again when its flags change, but it does not see those of --force.
    const bool is_cmakes = contains(object.name, ".dir/");
    maker.is_current = maker.origin != Origin::kept || (is_cmakes && !leads_.is_forced);
    maker.is_remade = claim != Claim::old || is_cmakes ||
                      source_stems_.count(split(base_name(object.name), ".").front()) != 0;
    for (const UnitId id : object.unit_ids) {
      evidence_.makers.emplace(id, maker);
    }
  }

  // Those that may be objects of the products, or the originals of copies.
  void read_old() {
    std::set<std::string> names;
    for (const Sighting &file : evidence_.files) {
      names.insert(file.claim == Claim::changed || file.claim == Claim::standing
                       ? base_name(file.binary.name)
                       : "");
    }
    Walk originals(machine_);
    originals.enters = [this](const std::string &folder) {
      return !machine_.has(folder + "/CMakeCache.txt");
    };
    originals.on_file = [&](const std::string &file, const std::string &) {
      append(old_, names.count(base_name(file)) != 0 ? Words{file} : Words());
    };
    for (const std::string &path :
         names.size() > names.count("") ? ready_made_ : std::set<std::string>()) {
      machine_.has(path, NodeKind::folder) ? originals.visit(path) : originals.on_file(path, path);
    }
    for (const std::string &file : old_) {
      const bool is_object = is_one_of(to_text(to_path(file).extension()),
                                       {".o", ".obj", ".fatbin", ".cubin", ".ptx"});
      if ((evidence_.looks_back || is_object || names.count(base_name(file)) != 0) &&
          sighted_.insert(file).second) {
        sight(file, Claim::old);
      }
    }
  }

  [[nodiscard]] bool is_accounted_for(const Binary &deleted) const {
    return all_in(deleted.unit_ids, [this](UnitId id) {
      return any_in(evidence_.files, [id](const Sighting &one) {
        return one.claim != Claim::deleted && one.binary.unit_ids.count(id) != 0;
      });
    });
  }

  [[nodiscard]] bool falls_short(const Binary &binary) const {
    return any_in(binary.parts, [&](const Part &part) {
      return any_in(gpus_, [&](const Gpu &gpu) {
        return judge_part(facts_, part, gpu).service != Service::served;
      });
    });
  }

  const Facts &facts_;
  const Gpus &gpus_;
  Leads leads_;
  std::map<std::string, Claim> &claims_;
  DiskTree machine_;
  Walk walk_{machine_};
  Declarations declarations_;
  std::map<std::string, Size> builds_; // the injected ones, and since when they are there
  std::set<std::string> spared_;       // files, and the folders of their objects
  std::set<std::string> ready_made_;
  std::set<std::string> source_stems_;
  std::set<std::string> sighted_;
  Words environments_;
  Words old_;
  bool is_in_environment_ = false;
  Evidence evidence_;
  Collected result_;
};

} // namespace

Collected collect_build(const Facts &facts, const Gpus &gpus, Leads leads) {
  return BuildCollector(facts, gpus, std::move(leads)).run();
}

bool is_compiler_test(const std::string &path) {
  return contains_any(path, {"/CMakeTmp/", "/CMakeScratch/", "/CompilerId", "/CMakeCUDACompilerABI",
                             "/CMakeDetermineCompilerABI", "/meson-private/", "/conftest"});
}

} // namespace gencode
