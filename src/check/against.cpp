#include "check/against.hpp"

#include "base/lists.hpp"

namespace gencode {
namespace {

Json capabilities(const std::vector<Change> &changes, bool Change::*is_so) {
  Words list;
  for (const Change &change : those_in(changes, std::mem_fn(is_so))) {
    add_once(list, change.gpu.capability);
  }
  return Json::texts(list);
}

template <class Test> std::string titles(const std::vector<Change> &changes, Test test) {
  Words list;
  for (const Change &change : those_in(changes, test)) {
    const Gpu &gpu = change.gpu;
    add_once(list, gpu.label.empty() ? gpu.capability : gpu.capability + " (" + gpu.label + ')');
  }
  return join(list, ", ");
}

} // namespace

bool Against::is_ok() const { return !any_in(changes, std::mem_fn(&Change::is_lost)); }

Words Against::lines(const Facts &facts) const {
  Words lines = {"", "Against the old release:"};
  std::vector<Words> table;
  for (const auto &[image, sizes] : bytes) {
    const auto shown = [](Size size) { return size == 0 ? "-" : readable_size(size); };
    table.push_back(
        {image.name(), knows_old_bytes ? shown(sizes.first) : "?", "to", shown(sizes.second)});
  }
  append(lines, columns(table, "  "));
  const auto say = [&lines](const std::string &what, const std::string &gpus) {
    append(lines, gpus.empty() ? Words() : wrap("  " + what + ": " + gpus, "      "));
  };
  say("gained", titles(changes, std::mem_fn(&Change::is_gained)));
  say("by PTX now, and by SASS before", titles(changes, std::mem_fn(&Change::is_ptx_now)));
  std::set<Version> drivers;
  Words files;
  for (const Change &change : changes) {
    drivers.insert(change.new_driver);
    for (const std::string &file : change.files) {
      add_once(files, file);
    }
  }
  drivers.erase(Version());
  for (const Version driver : drivers) {
    say("need a newer driver, for " + facts.driver_name(driver),
        titles(changes, [driver](const Change &one) {
          return !(one.new_driver < driver) && !(driver < one.new_driver);
        }));
  }
  append(lines, loses_future ? Words{"  GPUs that are still to come had PTX, and have none now."}
                             : Words());
  say("LOST", titles(changes, std::mem_fn(&Change::is_lost)));
  append(lines, is_ok() ? Words{"  No GPU is lost."}
                        : wrap("  Build " + some_of(files, 3) +
                                   " for them again, or name the GPUs that still matter in --for.",
                               "      "));
  return lines;
}

Json Against::json() const {
  std::vector<Json> drivers;
  for (const Change &change : changes) {
    if (change.new_driver.is_known()) {
      drivers.push_back(Json::object({{"capability", Json::text(change.gpu.capability)},
                                      {"before", Json::text(change.old_driver.str())},
                                      {"now", Json::text(change.new_driver.str())}}));
    }
  }
  std::vector<Json> images;
  images.reserve(bytes.size());
  for (const auto &[image, sizes] : bytes) {
    images.push_back(Json::object({{"name", Json::text(image.name())},
                                   {"before", knows_old_bytes ? Json::number(sizes.first) : Json()},
                                   {"now", Json::number(sizes.second)}}));
  }
  return Json::object({{"lost", capabilities(changes, &Change::is_lost)},
                       {"gained", capabilities(changes, &Change::is_gained)},
                       {"ptx_now", capabilities(changes, &Change::is_ptx_now)},
                       {"future_lost", Json::boolean(loses_future)},
                       {"newer_driver", Json::array(drivers)},
                       {"bytes", Json::array(images)}});
}

Gpus gpus_to_compare(const Facts &facts, const Gpus &named, Version driver) {
  Gpus gpus = named;
  for (const auto &[number, arch] : facts.architectures()) {
    if (named.empty() && arch.has_products) {
      gpus.emplace_back(numbered_gpu(number, driver)).label = arch.well_known;
    }
  }
  gpus.push_back(numbered_gpu(future_gpu, driver));
  return gpus;
}

Against compare(const Facts &facts, Release old, const Release &now, const Gpus &gpus) {
  Against against;
  against.knows_old_bytes = all_in(old, [](const Shipped &file) { return !file.bytes.empty(); });
  for (Shipped &file : old) {
    // (Not every saved report has it.)
    file.cpu = file.cpu.empty() && !now.empty() ? now.front().cpu : file.cpu;
    for (const auto &[name, size] : file.bytes) {
      against.bytes[Image::parse(name)].first += size;
    }
  }
  for (const Shipped &file : now) {
    for (const auto &[name, size] : file.bytes) {
      against.bytes[Image::parse(name)].second += size;
    }
  }
  for (const Gpu &gpu : gpus) {
    against.changes.push_back(compare_releases(facts, old, now, gpu));
  }
  against.loses_future = against.changes.back().is_lost;
  against.changes.pop_back();
  return against;
}

} // namespace gencode
