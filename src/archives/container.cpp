#include "archives/container.hpp"

#include "archives/packed_tree.hpp"
#include "archives/unpack.hpp"
#include "reader/limits.hpp"
#include "json/json.hpp"

#include <algorithm>

namespace gencode {
namespace {

struct Manifest {
  Json configuration;
  Words layers;
};

class ImageReader {
public:
  ImageReader(const Tree &tree, std::string folder) : tree_(tree), folder_(std::move(folder)) {}

  std::vector<Manifest> manifests() {
    if (tree_.has(folder_ + "/oci-layout") || tree_.has(folder_ + "/blobs")) {
      add_oci(parse("index.json"), 0);
    }
    for (const Json &image :
         found_.empty() ? parse("manifest.json").elements() : std::vector<Json>()) {
      if (!image["Layers"].is_null()) {
        found_.push_back({parse(image["Config"].as_text()), image["Layers"].as_texts()});
      }
    }
    return std::move(found_);
  }

  void add_layer(const std::string &name, const Interest &interest, PackedTree &image) const {
    const std::optional<std::string> real = find(name);
    if (!real) {
      throw Unreadable("lacks its layer " + name);
    }
    Wanted wanted;
    wanted.members = true;
    const std::shared_ptr<const Reading> layer = read_and_unpack(tree_, *real, wanted, interest);
    if (!layer->error.empty()) {
      throw Unreadable("has a layer, " + name + ", that " +
                       layer->error.substr(0, layer->error.size() - 1));
    }
    if (!layer->members) {
      throw Unreadable("has a layer, " + name + ", that is no archive");
    }
    image.add_layer(static_cast<const PackedTree &>(*layer->members));
  }

private:
  static std::string blob(const Json &descriptor) {
    return "blobs/" + replaced(descriptor["digest"].as_text(), ":", "/");
  }

  // What an image names lies in it.
  [[nodiscard]] std::optional<std::string> find(const std::string &name) const {
    const std::optional<std::string> real = tree_.resolve(folder_ + '/' + name);
    return real && lies_in(*real, folder_) && tree_.kind_at(*real) == NodeKind::file ? real
                                                                                     : std::nullopt;
  }

  [[nodiscard]] Json parse(const std::string &name) const {
    const std::optional<std::string> real = find(name);
    return real ? Json::parse(tree_.text(*real)) : Json();
  }

  // (An index also lists the platforms that were not pulled, and attestations.)
  // NOLINTNEXTLINE(misc-no-recursion): bounded by limits::nesting
  void add_oci(const Json &document, int depth) {
    for (const Json &entry : document["manifests"].elements()) {
      if (depth < limits::nesting && seen_.insert(blob(entry)).second) {
        add_oci(parse(blob(entry)), depth + 1);
      }
    }
    Manifest manifest{parse(blob(document["config"])), {}};
    for (const Json &layer : document["layers"].elements()) {
      if (!contains(layer["mediaType"].as_text(), "json")) {
        manifest.layers.push_back(blob(layer));
      }
    }
    if (!manifest.layers.empty()) {
      found_.push_back(std::move(manifest));
    }
  }

  const Tree &tree_;
  std::string folder_;
  std::vector<Manifest> found_;
  std::set<std::string> seen_;
};

} // namespace

bool is_part_of_image(std::string_view path) {
  return contains(path, "/blobs/sha") || ends_with(path, "/layer.tar") ||
         (path.rfind('/') == 0 && ends_with(path, ".json"));
}

std::shared_ptr<Tree> open_image(const Tree &tree, const std::string &folder,
                                 const std::string &cpu, const Interest &interest) {
  ImageReader reader(tree, folder);
  const std::vector<Manifest> manifests = reader.manifests();
  if (manifests.empty()) {
    return nullptr;
  }
  const std::string architecture = cpu == "aarch64" ? "arm64" : "amd64";
  const auto is_for_cpu = [&](const Manifest &one) {
    return one.configuration["architecture"].as_text() == architecture;
  };
  const auto found = std::find_if(manifests.begin(), manifests.end(), is_for_cpu);
  const Manifest &chosen = found == manifests.end() ? manifests.front() : *found;
  for (const Manifest &other : manifests) {
    if (other.layers != chosen.layers && is_for_cpu(other) == is_for_cpu(chosen)) {
      throw Unreadable("holds several images. Save the one that you mean by itself");
    }
  }
  if (chosen.layers.size() > limits::layers) {
    throw Unreadable("is past a cap: it has more than 500 layers");
  }
  const auto image = std::make_shared<PackedTree>();
  image->is_file_system = true;
  for (const std::string &layer : chosen.layers) {
    reader.add_layer(layer, interest, *image);
  }
  for (const std::string &setting : chosen.configuration["config"]["Env"].as_texts()) {
    image->variables[setting.substr(0, setting.find('='))] = setting.substr(setting.find('=') + 1);
  }
  return image;
}

} // namespace gencode
