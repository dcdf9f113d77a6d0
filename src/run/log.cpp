// What a run's processes have logged, and the record of earlier runs.
#include "doctor/environment/inventory.hpp"
#include "run/run.hpp"
#include "tree/places.hpp"
#include "json/json.hpp"

namespace gencode {
namespace {

bool is_there(const std::string &path) { return path_exists(to_path(path)); }

Json output_json(const Binary &binary, const Words &sources, const Call &call) {
  const auto part_json = [&](const Part &part) {
    std::set<int> archs;
    for (const Image &image : part.compiled()) {
      archs.insert(image.arch);
    }
    Json::Fields fields = part_fields(part);
    // A call that links also brings in other people's units. Its own have just the archs it names.
    append(fields, {{"id", Json::number(part.id)},
                    {"names", Json::texts(part.names)},
                    {"message", Json::text(part.message)},
                    {"is_own", Json::boolean(archs == call.archs() && !sources.empty())}});
    return Json::object(fields);
  };
  return Json::object({{"path", Json::text(binary.name)},
                       {"kind", Json::number(static_cast<Size>(binary.kind))},
                       {"toolkit", Json::text(binary.toolkit.str())},
                       {"machine", Json::text(binary.machine)},
                       {"hidden", Json::texts(binary.hidden)},
                       {"units", Json::array(each_of(binary.unit_ids, Json::number))},
                       {"parts", Json::array(each_of(binary.parts, part_json))},
                       {"sources", Json::texts(sources)},
                       {"links", Json::boolean(call.links)},
                       {"declared", Json::boolean(is_declared_narrow(binary.name))}});
}

// Returns whether it is a probe: a configure script writes a source, compiles it, and removes both,
// where pip removes the whole folder.
bool add_output(const Json &output, KnownOutputs &known, std::set<std::string> &all_sources) {
  Binary binary;
  const std::string &path = binary.name = output["path"].as_text();
  const Words sources = output["sources"].as_texts();
  const auto was_removed = [](const auto &source) {
    return !is_there(source) && is_there(folder_of(source));
  };
  if (is_compiler_test(path) || any_in(sources, is_compiler_test) ||
      (!is_there(path) && any_in(sources, was_removed))) {
    return true;
  }
  all_sources.insert(sources.begin(), sources.end());
  binary.kind = static_cast<BinaryKind>(output["kind"].as_number());
  binary.toolkit = Version::parse(output["toolkit"].as_text());
  binary.machine = output["machine"].as_text();
  binary.hidden = output["hidden"].as_texts();
  const Maker maker{Origin::watched, sources.size() == 1 ? sources.front() : path, path,
                    output["declared"].as_boolean(), true};
  for (const UnitId id : each_of(output["units"].elements(), &Json::as_number)) {
    binary.unit_ids.insert(id);
    // An object says more of a unit than a link does.
    if (!output["links"].as_boolean()) {
      known.makers[id] = maker;
    }
  }
  for (const Json &fields : output["parts"].elements()) {
    Part &part = binary.parts.emplace_back(part_of(fields));
    std::tie(part.id, part.names, part.message) = std::tuple(
        fields["id"].as_number(), fields["names"].as_texts(), fields["message"].as_text());
    if (fields["is_own"].as_boolean()) {
      known.makers.emplace(part.id, maker);
    }
  }
  if (is_there(path)) {
    known.claims[path] = Claim::made;
  } else if (binary.has_code()) {
    known.deleted.push_back({binary, Claim::deleted});
  }
  return false;
}

// Another run that is alive may be working in the same folder.
void add_other_runs(const fs::path &scratch, KnownOutputs &known) {
  for (const std::string &name : DiskTree().names_in(to_text(scratch.parent_path()))) {
    if (const fs::path other = scratch.parent_path() / to_path(name);
        starts_with(name, "gencode.") && other != scratch &&
        any_in(events_in(other, "process"), is_there)) {
      for (const std::string &path : events_in(other, "made")) {
        known.of_other_runs.insert(real_text(path));
      }
    }
  }
}

// Paths in the folder are kept relative to it, so that it may be moved.
void add_record(const fs::path &path, RunLog &log) {
  KnownOutputs &known = log.known;
  const auto whole = [&](const std::string &file) { return path_from(known.folders[0], file); };
  const Record record = Record::load(path);
  const bool is_same_request = record.text("request") == log.request;
  const bool is_same_build =
      !log.only_configures && (record.text("command") == log.command ||
                               (is_same_request && any_in(record.all("builder"), [&](auto &one) {
                                  return is_in(log.builders, one);
                                })));
  for (const Record *unit : record.records("unit")) {
    const Maker maker{Origin::kept, whole(unit->text("name")), whole(unit->text("object")),
                      unit->is_on("declared")};
    known.makers.emplace(leading_number(unit->value()), maker).first->second.is_current |=
        unit->is_on("current") && is_same_request;
  }
  append(log.installed, is_same_build ? those_in(record.all("installed"), is_there) : Words());
  for (const std::string &file : those_in(each_of(record.all("file"), whole), is_there)) {
    if (is_same_build) {
      // A compile that was not seen may have made it again.
      const bool is_new = times_of(to_path(file)).written >= known.started &&
                          times_of(path).changed < known.started;
      Claim &claim = known.claims.emplace(file, Claim::unknown).first->second;
      claim = claim != Claim::unknown ? claim : is_new ? Claim::made : Claim::recorded;
    } else if (times_of(path).changed >= known.started) {
      known.of_other_runs.insert(file); // which has ended since this one began
    } else {
      known.claims.emplace(file, Claim::unknown);
      append(known.of_other_commands, is_same_request ? Words{file} : Words());
    }
  }
}

Words package_records_in(const Words &sites) {
  Words records;
  for (const std::string &site : sites) {
    for (const std::string &name : DiskTree().names_in(site)) {
      records.push_back(path_from(site, name) + "/RECORD");
    }
  }
  return those_in(records, [](auto &path) { return is_package_record(path) && is_there(path); });
}

// The packages that the command has installed count. Where there is none, the others are named.
void add_packages(const Words &sites, RunLog &log) {
  const DiskTree machine;
  const Words records = package_records_in(sites);
  for (const std::string &path : records) {
    if (times_of(to_path(path)).changed >= log.known.started) {
      add_once(log.installed, path);
    }
  }
  for (const std::string &path : log.installed.empty() ? records : log.installed) {
    PackageRecord record;
    attempt([&] { record = read_record(machine, path, is_library_name); });
    for (const std::string &file :
         is_nvidia(record.package.role) ? Words() : each_of(record.files, real_text)) {
      if (!is_nvidia(role_of_library(base_name(file)))) {
        log.known.packages[file] = record.package.name;
        Claim &claim = log.known.claims.emplace(file, Claim::unknown).first->second;
        claim = claim == Claim::unknown && !log.installed.empty() ? Claim::library : claim;
      }
    }
  }
}

} // namespace

void record_outputs(const Run &run, const Call &call) {
  ReadOptions options;
  options.with_ids = true;
  if (call.makes_host_source) {
    run.log("host-source", "");
  }
  for (const auto &output : call.outputs) {
    Binary binary;
    binary.name = to_text(real_path(output.first));
    // What cannot be read, and stays, is read again at the end, and then named.
    attempt([&] { binary = read_unpacked(to_path(binary.name), options); });
    resolve_device_links(Facts(), binary);
    const std::string name = unique_name();
    for (const std::string &scratch : run.job().all("scratch")) {
      write_text(to_path(scratch) / "outputs" / name,
                 output_json(binary, output.second, call).str());
    }
  }
}

RunLog::RunLog(const Run &run)
    : command(join(run.job().all("word"), " ")), builders(run.events("builder")) {
  const DiskTree machine;
  known.started = times_of(run.scratch() / "job").changed;
  known.folders = {real_text(".")};
  append(known.folders, builders);
  known.has_run_builder = !builders.empty();
  known.has_made_host_source = !run.events("host-source").empty();
  known.link_folders = run.events("search");
  known.is_forced = run.job().is_on("force");
  const std::vector<int> numbers = each_of(gpus_of(run.job()), &Gpu::number);
  for (const int number : std::set(numbers.begin(), numbers.end())) {
    request += std::to_string(number) + ' ';
  }
  std::set<std::string> compiled;
  bool has_probed = false;
  // Their names sort by time. A draft is of a compile that has outlived the command.
  for (const std::string &name : machine.names_in(to_text(run.scratch() / "outputs"))) {
    has_probed |=
        !starts_with(name, "draft-") &&
        add_output(Json::parse(read_text(run.scratch() / "outputs" / name)), known, compiled);
  }
  sources = compiled.size();
  for (const std::string &path : those_in(run.events("made"), is_there)) {
    if (!is_compiler_test(path)) {
      known.claims[real_text(path)] = Claim::made;
    }
  }
  for (const std::string &path : those_in(run.events("last-step"), is_there)) {
    known.injected.push_back(Record::load(to_path(path)));
  }
  const Words installers = run.events("installer");
  const bool cleans = !run.events("clean").empty() ||
                      is_one_of(run.job().all("word").back(), {"clean", "distclean"});
  only_configures = sources == 0 && builders.empty() && installers.empty() &&
                    (has_probed || cleans || !run.events("configure").empty());
  known.is_idle = known.claims.empty() && sources == 0 && installers.empty() && !only_configures;
  add_other_runs(run.scratch(), known);
  for (const std::string &name : machine.names_in(known.folders[0] + "/.gencode")) {
    attempt([&] { add_record(to_path(known.folders[0]) / ".gencode" / name, *this); });
  }
  add_packages(installers.empty() ? Words() : sites_of(installers), *this);
}

void RunLog::save(const Words &files, const Makers &makers) const {
  const std::string &folder = known.folders[0];
  const auto relative = [&](const std::string &path) {
    return path.substr(starts_with(path, folder + '/') ? folder.size() + 1 : 0);
  };
  Record record;
  record.add("command", command);
  record.add("request", request);
  record.add_each("builder", builders);
  record.add_each("installed", installed);
  record.add_each("file", each_of(files, relative));
  for (const auto &[id, maker] : makers) {
    Record &unit = record.add("unit", std::to_string(id));
    unit.add("name", relative(maker.name));
    unit.add("object", relative(maker.object));
    unit.add_switch("declared", maker.is_declared);
    unit.add_switch("current", maker.is_current);
  }
  const fs::path own = to_path(folder) / ".gencode";
  std::error_code told_below;
  fs::create_directory(own, told_below);
  write_text(own / ".gitignore",
             "# What gencode run has seen this build make. It may be deleted.\n*\n");
  record.save(own / ("made-" + digest_of(command + '\n' + request)));
}

Words sites_of(const Words &calls) {
  const DiskTree machine;
  const Variables variables = {{"HOME", environment("HOME")}, {"PATH", environment("PATH")}};
  Words sites;
  Words prefixes = {environment("VIRTUAL_ENV"), environment("CONDA_PREFIX")};
  for (const std::string &call : calls) {
    const Words words = split(call, "\t");
    prefixes.push_back(words.at(0) + "/.venv");
    for (Size index = 1; index < words.size(); ++index) {
      const std::string value =
          words[index].substr(starts_with(words[index], "--") ? words[index].find('=') + 1 : 0);
      const std::string path = path_from(words[0], value);
      // A word may be a Python, its environment, or a folder to install into.
      append(prefixes, contains(value, "/") ? Words{folder_of(folder_of(path)), path} : Words());
      if (is_one_of(words[index - 1], {"-t", "--target"}) ||
          starts_with(words[index], "--target=")) {
        sites.push_back(path);
      }
    }
  }
  for (const std::string &prefix : prefixes) {
    if (const auto real = machine.resolve(prefix); !prefix.empty() && real) {
      append(sites, python_in(machine, *real, variables).sites);
    }
  }
  append(sites, python_on_path(machine, variables).value_or(Python()).sites);
  return sites;
}

} // namespace gencode
