#include "check/saved.hpp"

#include "base/lists.hpp"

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

// As if each of its units had every image.
Binary binary_of(const Json &file) {
  Binary binary;
  binary.name = file["path"].as_text();
  binary.machine = file["cpu"].as_text();
  binary.toolkit = {static_cast<int>(file["toolkit_major"].as_number()), 0};
  Part &part = binary.parts.emplace_back();
  part.images = images_of(file["images"]);
  part.kernels = part.units = 1;
  for (const Image &image : part.images) {
    part.places.emplace(image, KernelState::real);
  }
  return binary;
}

Shipped shipped_of(const Facts &facts, const Json &file, const Gpus &gpus, Allowed allowed) {
  Shipped shipped = as_shipped(facts, binary_of(file), gpus, allowed);
  const auto has = [](const Json &capabilities, int number) {
    return any_in(capabilities.elements(),
                  [number](const Json &one) { return number_of(one) == number; });
  };
  // Where the report has a verdict, that counts.
  for (auto &entry : shipped.reach) {
    const int number = entry.first;
    Reach &reach = entry.second;
    for (const Outcome outcome :
         {Outcome::sass, Outcome::ptx, Outcome::uncertain, Outcome::partial, Outcome::none}) {
      const std::string name = lower(outcome_name(outcome));
      const bool is_by_ptx =
          outcome == Outcome::ptx || (outcome != Outcome::sass && reach.is_by_ptx);
      if (has(file["serves"][name], number)) {
        reach = reach_of(outcome, has(file["dispatch"], number), is_by_ptx, allowed);
      }
      for (const Json &gpu : file["gpus"].elements()) {
        if (number_of(gpu["capability"]) == number && gpu["verdict"].as_text() == name) {
          reach = reach_of(outcome, gpu["dispatch"].as_boolean(), is_by_ptx, allowed);
        }
      }
    }
  }
  if (const Json needs = file["drivers"]; !needs.is_null()) {
    shipped.drivers = {Version::parse(needs["sass"].as_text()),
                       Version::parse(needs["ptx"].as_text())};
  }
  for (const Json &image : file["sizes"]["images"].elements()) {
    shipped.bytes[image["name"].as_text()] += image["bytes"].as_number();
  }
  return shipped;
}

} // namespace

BuildPlan load_plan(const Facts &facts, const std::string &path) {
  const Json document = load_document(path, "plan", "the gencode.json of a build folder");
  BuildPlan plan;
  for (const Json &row : document["plan"].elements()) {
    Gpu &gpu = plan.gpus.emplace_back(numbered_gpu(number_of(row["capability"])));
    gpu.label = row["item"].as_text();
    gpu.item = gpu.label;
    // CUDA 12 has another number for Thor.
    const Images images = images_of(row["images"]);
    const int other = facts.architecture(gpu.number).other_name;
    gpu.number = !images.empty() && images.begin()->arch == other ? other : gpu.number;
  }
  plan.targets.push_back({"", {images_of(document["architectures"])}});
  std::map<std::string, std::set<Images>> targets;
  for (const Json &target : document["targets"].elements()) {
    for (const std::string &group : target["groups"].as_texts()) {
      targets[target["file"].as_text()].insert(parse_images(group));
    }
  }
  // The first releases wrote only this table.
  for (const Json &row :
       document["targets"].is_null() ? document["kernels"].elements() : std::vector<Json>()) {
    targets[row["target"].as_text()].insert(images_of(row["images"]));
  }
  for (const auto &[name, groups] : targets) {
    plan.targets.push_back({name, groups});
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

Release load_release(const Facts &facts, const std::string &path, const Gpus &gpus,
                     Allowed allowed) {
  const Json document =
      load_document(path, "files", "the old release, or the output of gencode check --json on it");
  if (!document["errors"].elements().empty() || document["files"].elements().empty()) {
    throw std::runtime_error(
        in_quotes(printable(path)) +
        " is the report of a check that could not read all.\n  Save it again.");
  }
  Release release;
  for (const Json &file : document["files"].elements()) {
    release.push_back(shipped_of(facts, file, gpus, allowed));
  }
  return release;
}

} // namespace gencode
