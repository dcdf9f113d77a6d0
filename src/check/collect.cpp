#include "check/collect.hpp"

#include "tree/archives/place.hpp"
#include "tree/loader.hpp"
#include "tree/walk.hpp"

namespace gencode {
namespace {

class Collector {
public:
  Collector(const ReadOptions &options, std::string cpu) : cpu_(std::move(cpu)) {
    wanted_.code = &options;
    wanted_.members = true;
    interest_ = [this](const std::string &path) {
      Wanted wanted = wanted_;
      wanted.text = is_part_of_image(path);
      return wanted;
    };
  }

  // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::nesting
  void add_place(const Place &outside) {
    const std::string error = attempt([&] { walk(seen_from_inside(outside, cpu_, interest_)); });
    if (!error.empty()) {
      result.errors.push_back({outside.name, error});
    }
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  void add(const Reading &reading, const std::string &name, bool was_packed) {
    if (!reading.error.empty()) {
      result.errors.push_back({name, reading.error});
    } else if (reading.members) {
      add_place({reading.members, "", name, false});
    } else if (reading.binary) {
      result.binaries.push_back({*reading.binary, was_packed, ""});
      result.binaries.back().binary.name = name;
    }
    if (!reading.warning.empty()) {
      result.warnings.push_back({name, reading.warning});
    }
  }

  void add_operand(const Place &place, bool follows_rpath) {
    const auto reading = read_and_unpack(*place.tree, place.folder, wanted_, interest_);
    result.is_one_file = !reading->members;
    add(*reading, place.name, false);
    for (const std::string &library :
         follows_rpath && reading->error.empty() ? own_libraries(place.folder) : Words()) {
      const Size before = result.binaries.size();
      add(*place.tree->read(library, wanted_), library, false);
      if (result.binaries.size() > before) {
        result.binaries.back().needed_by = place.name;
      }
    }
  }

  void add_bytes(const View &file, const std::string &name) {
    const Reading reading = read_file(file, name, wanted_);
    add(is_packed(reading.kind) ? unpack(file, name, interest_) : reading, name, false);
  }

  Collection result;

private:
  // NOLINTNEXTLINE(misc-no-recursion)
  void walk(const Place &place) {
    const Tree &tree = *place.tree;
    const Size first = result.binaries.size();
    result.has_other_platform |= tree.has_other_platform;
    std::vector<Problem> unopened;
    Walk walk(tree);
    walk.enters = [&](const std::string &folder) {
      return !tree.is_file_system || !is_one_of(folder, {"/proc", "/sys", "/dev"});
    };
    walk.on_file = [&](const std::string &path, const std::string &real) {
      const auto reading = read_and_unpack(tree, real, wanted_, interest_);
      if (!reading->error.empty() && !reading->is_closed && is_data(place, path, reading->kind)) {
        unopened.push_back({place.shown(path), reading->error});
      } else {
        add(*reading, place.shown(path), !place.is_on_this_machine);
      }
    };
    walk.on_problem = [&](const std::string &path, const std::string &why) {
      result.errors.push_back({place.shown(path), why});
    };
    walk.on_broken_link = [&](const std::string &link) {
      if (is_library_name(link) && place.is_on_this_machine) {
        result.warnings.push_back({place.shown(link), "is a link to nothing."});
      }
    };
    walk.visit(place.folder);
    // Where nothing else holds code, the archives are what was meant.
    std::vector<Problem> &problems =
        result.binaries.size() > first ? result.warnings : result.errors;
    problems.insert(problems.end(), unopened.begin(), unopened.end());
  }

  // Whether nothing would load or install the file <path>: an archive among other files, or
  // anything but a library or a Linux program in a whole system, which is full of test data.
  static bool is_data(const Place &place, const std::string &path, FileKind kind) {
    if (place.tree->is_file_system) {
      return !is_library_name(path) && kind != FileKind::elf;
    }
    return (is_packed(kind) || is_archive_name(path)) && folder_of(path) != place.folder &&
           !is_package_name(path) && kind != FileKind::bundle;
  }

  std::string cpu_;
  Wanted wanted_;
  Interest interest_;
};

} // namespace

Collection collect(const std::string &name, const ReadOptions &options, const std::string &cpu,
                   bool follows_rpath) {
  Collector collector(options, cpu);
  const Place place = machine_place(to_text(fs::absolute(to_path(name))), name);
  if (place.tree->kind_at(place.folder) == NodeKind::folder) {
    collector.add_place(place);
  } else {
    collector.add_operand(place, follows_rpath);
  }
  return std::move(collector.result);
}

Collection collect(const View &file, const std::string &name, const ReadOptions &options) {
  Collector collector(options, "");
  collector.add_bytes(file, name);
  return std::move(collector.result);
}

} // namespace gencode
