#include "watcher/outputs.hpp"

#include "files/reading.hpp"
#include "judge/coverage.hpp"
#include "products/declarations.hpp"

namespace gencode {
namespace {

std::string images_text(const Images &images) {
  Words names;
  for (const Image &image : images) {
    names.push_back(image.full_name());
  }
  return join(names, " ");
}

void save_part(const Part &part, Record &record) {
  record.add("holds", std::to_string(static_cast<int>(part.holds)));
  record.add_switch("embedded", part.is_embedded);
  record.add("images", images_text(part.images));
  record.add("inputs", images_text(part.inputs));
  for (const auto &[image, state] : part.places) {
    record.add("place", std::to_string(static_cast<int>(state)) + ' ' + image.full_name());
  }
  record.add("units", std::to_string(part.units));
  record.add("kernels", std::to_string(part.kernels));
  record.add_each("name", part.names);
  record.add("message", part.message);
}

Part load_part(const Record &record) {
  Part part;
  part.id = leading_number(record.value());
  part.holds = static_cast<Holds>(record.number("holds"));
  part.is_embedded = record.is_on("embedded");
  part.images = parse_images(record.text("images"));
  part.inputs = parse_images(record.text("inputs"));
  for (const std::string &place : record.all("place")) {
    part.places.emplace(Image::parse(place.substr(2)),
                        static_cast<KernelState>(leading_number(place)));
  }
  part.units = record.number("units");
  part.kernels = record.number("kernels");
  part.names = record.all("name");
  part.message = record.text("message");
  return part;
}

void save_binary(const Binary &binary, Record &record) {
  record.add("path", binary.name);
  record.add("kind", std::to_string(static_cast<int>(binary.kind)));
  record.add("toolkit", binary.toolkit.str());
  record.add("machine", binary.machine);
  record.add_each("hidden", binary.hidden);
  for (const UnitId id : binary.unit_ids) {
    record.add("unit", std::to_string(id));
  }
  for (const Part &part : binary.parts) {
    save_part(part, record.add("part", std::to_string(part.id)));
  }
}

Binary load_binary(const Record &record) {
  Binary binary;
  binary.name = record.text("path");
  binary.kind = static_cast<BinaryKind>(record.number("kind"));
  binary.toolkit = Version::parse(record.text("toolkit"));
  binary.machine = record.text("machine");
  binary.hidden = record.all("hidden");
  for (const std::string &id : record.all("unit")) {
    binary.unit_ids.insert(leading_number(id));
  }
  for (const Record *part : record.records("part")) {
    binary.parts.push_back(load_part(*part));
  }
  return binary;
}

} // namespace

void record_outputs(const Facts &facts, const Record &job, const Record &call) {
  ReadOptions options;
  options.with_ids = true;
  for (const Record *output : call.records("output")) {
    const fs::path path = real_path(to_path(output->value()));
    Binary binary;
    try {
      binary = read_unpacked(path, options);
    } catch (const Unreadable &) {
      // If it stays, it is read again at the end, and then named.
      binary.name = to_text(path);
    }
    resolve_device_links(facts, binary);
    Record record;
    save_binary(binary, record);
    record.add_each("source", output->all("source"));
    record.add_switch("links", call.is_on("links"));
    record.add_each("arch", call.all("arch"));
    record.add_switch("declared", Declarations().covers(to_text(path)));
    const std::string name = unique_name();
    for (const std::string &scratch : job.all("scratch")) {
      record.save(to_path(scratch) / "outputs" / name);
    }
  }
}

std::vector<Output> recorded_outputs(const fs::path &scratch) {
  const std::set<fs::path> files(fs::directory_iterator(scratch / "outputs"), {});
  std::vector<Output> outputs;
  for (const fs::path &file : files) {
    if (starts_with(to_text(file.filename()), "draft-")) {
      continue; // of a compile that has outlived the command
    }
    const Record record = Record::load(file);
    Output &output = outputs.emplace_back();
    output.binary = load_binary(record);
    output.sources = record.all("source");
    output.links = record.is_on("links");
    output.is_declared = record.is_on("declared");
    for (const std::string &arch : record.all("arch")) {
      output.archs.insert(static_cast<int>(leading_number(arch)));
    }
  }
  return outputs;
}

} // namespace gencode
