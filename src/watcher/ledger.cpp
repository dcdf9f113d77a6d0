#include "watcher/ledger.hpp"

#include "base/record.hpp"
#include "files/times.hpp"
#include "files/tree.hpp"

namespace gencode {

// Paths in the folder are kept relative to it, so that it may be moved.
std::vector<Ledger> read_ledgers(const std::string &folder, const std::string &request) {
  std::vector<Ledger> ledgers;
  for (const std::string &name : DiskTree().names_in(folder + "/.gencode")) {
    const fs::path path = to_path(folder) / ".gencode" / to_path(name);
    Record record;
    if (!starts_with(name, "made-") || !attempt([&] { record = Record::load(path); }).empty()) {
      continue;
    }
    Ledger &ledger = ledgers.emplace_back();
    ledger.command = record.text("command");
    ledger.request = record.text("request");
    ledger.builders = record.all("builder");
    ledger.written = times_of(path).changed;
    for (const std::string &file : record.all("file")) {
      ledger.files.push_back(path_from(folder, file));
    }
    for (const Record *unit : record.records("unit")) {
      ledger.makers[leading_number(unit->value())] = {Origin::kept,
                                                      path_from(folder, unit->text("name")),
                                                      path_from(folder, unit->text("object")),
                                                      unit->is_on("declared"),
                                                      unit->is_on("current") &&
                                                          ledger.request == request,
                                                      unit->is_on("remade")};
    }
  }
  return ledgers;
}

void write_ledger(const std::string &folder, const Ledger &ledger) {
  const auto relative = [&](const std::string &path) {
    return path.substr(starts_with(path, folder + '/') ? folder.size() + 1 : 0);
  };
  Record record;
  record.add("command", ledger.command);
  record.add("request", ledger.request);
  record.add_each("builder", ledger.builders);
  for (const std::string &file : ledger.files) {
    record.add("file", relative(file));
  }
  for (const auto &[id, maker] : ledger.makers) {
    Record &unit = record.add("unit", std::to_string(id));
    unit.add("name", relative(maker.name));
    unit.add("object", relative(maker.object));
    unit.add_switch("declared", maker.is_declared);
    unit.add_switch("current", maker.is_current);
    unit.add_switch("remade", maker.is_remade);
  }
  attempt([&] {
    const fs::path own = to_path(folder) / ".gencode";
    fs::create_directory(own);
    write_text(own / ".gitignore",
               "# What gencode run has seen this build make. It may be deleted.\n*\n");
    record.save(own / ("made-" + std::to_string(std::hash<std::string>()(ledger.command + '\n' +
                                                                         ledger.request))));
  });
}

} // namespace gencode
