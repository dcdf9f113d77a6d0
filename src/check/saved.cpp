// The JSON documents that `gencode check` is given: a build's plan, and a report of its own.
#include "check/report.hpp"

#include <fstream>

namespace gencode {
namespace {

Json load_document(const std::string &path, const char *field, const std::string &what) {
  const std::string name = in_quotes(printable(path));
  if (!fs::is_regular_file(to_path(path))) {
    throw std::runtime_error(name + " is no file.\n  Give " + what + '.');
  }
  if (!is_json_file(path)) {
    throw std::runtime_error(name + " is not JSON.\n  Give " + what + '.');
  }
  const std::string text = read_text(to_path(path));
  if (is_utf16(text)) {
    throw std::runtime_error(name + " is in UTF-16.\n  Save it as UTF-8.");
  }
  Json document = Json::parse(text);
  if (document["format"].as_number() == 0 || document[field].is_null()) {
    throw std::runtime_error(name + " is damaged, or is other JSON.\n  Give " + what + '.');
  }
  return document;
}

int number_of(const Json &capability) {
  return static_cast<int>(leading_number(replaced(capability.as_text(), ".", "")));
}

Images images_of(const Json &names) { return parse_images(join(names.as_texts(), " ")); }

// The capabilities for which an old report says that all of <file> runs.
std::set<int> served_in_full(const Json &file) {
  std::set<int> numbers;
  for (const char *outcome : {"sass", "ptx"}) {
    for (const Json &capability : file["serves"][outcome].elements()) {
      numbers.insert(number_of(capability));
    }
    for (const Json &gpu : file["gpus"].elements()) {
      numbers.insert(gpu["verdict"].as_text() == outcome ? number_of(gpu["capability"]) : 0);
    }
  }
  return numbers;
}

Shipped shipped_of(const Json &file) {
  Shipped shipped;
  Binary &binary = shipped.binary;
  binary.name = file["path"].as_text();
  binary.machine = file["cpu"].as_text();
  binary.toolkit = {static_cast<int>(file["toolkit_major"].as_number()), 0};
  binary.parts = each_of(file["parts"].elements(), part_of);
  if (file["parts"].is_null()) {
    Part &part = binary.parts.emplace_back();
    part.images = images_of(file["images"]);
    part.kernels = part.units = std::max<Size>(file["units"].as_number(), 1);
    for (const Image &image : part.images) {
      part.places.emplace(image, KernelState::real);
    }
    shipped.true_for = served_in_full(file);
  }
  shipped.drivers = {Version::parse(file["drivers"]["sass"].as_text()),
                     Version::parse(file["drivers"]["ptx"].as_text())};
  shipped.drivers.sass = std::max(shipped.drivers.sass, binary.toolkit);
  for (const Json &image : file["sizes"]["images"].elements()) {
    binary.image_bytes[Image::parse(image["name"].as_text())] += image["bytes"].as_number();
  }
  return shipped;
}

} // namespace

BuildPlan load_plan(const Facts &facts, const std::string &path, Version driver) {
  const Json document = load_document(path, "plan", "the gencode.json of a build folder");
  BuildPlan plan;
  for (const Json &row : document["plan"].elements()) {
    Gpu &gpu = plan.gpus.emplace_back(numbered_gpu(number_of(row["capability"]), driver));
    gpu.label = row["item"].as_text();
    gpu.item = gpu.label;
    // CUDA 12 has another number for Thor.
    const Images images = images_of(row["images"]);
    const int other = facts.architecture(gpu.number).other_name;
    gpu.number = !images.empty() && images.begin()->arch == other ? other : gpu.number;
  }
  plan.images = images_of(document["architectures"]);
  for (const Json &target : document["targets"].elements()) {
    for (const std::string &group : target["groups"].as_texts()) {
      plan.targets[target["file"].as_text()].insert(parse_images(group));
    }
  }
  // The first releases wrote only this table.
  for (const Json &row :
       document["targets"].is_null() ? document["kernels"].elements() : std::vector<Json>()) {
    plan.targets[row["target"].as_text()].insert(images_of(row["images"]));
  }
  return plan;
}

bool is_json_file(const std::string &path) {
  constexpr Size enough = 64;
  std::string start(enough, ' ');
  if (std::error_code ignored; fs::is_regular_file(to_path(path), ignored)) {
    std::ifstream(to_path(path), std::ios::binary).read(start.data(), enough);
  }
  const Size first = start.find_first_not_of(std::string_view(" \t\r\n\xef\xbb\xbf\xff\xfe\0", 10));
  return first != std::string::npos && start[first] == '{';
}

Release load_release(const std::string &path) {
  const Json document =
      load_document(path, "files", "the old release, or the output of gencode check --json on it");
  if (!document["errors"].elements().empty() || document["files"].elements().empty()) {
    throw std::runtime_error(
        in_quotes(printable(path)) +
        " is the report of a check that could not read all.\n  Save it again.");
  }
  return each_of(document["files"].elements(), shipped_of);
}

} // namespace gencode
