// Container images, as Docker, the OCI layout, skopeo and crane have them.
#include "tree/archives/place.hpp"

#include "binary/reader/limits.hpp"
#include "tree/archives/packed_tree.hpp"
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
    if (found_.empty() && tree_.has(folder_ + "/version")) {
      add_oci(parse("manifest.json"), 0);
    }
    for (const Json &image :
         found_.empty() ? parse("manifest.json").elements() : std::vector<Json>()) {
      if (!image["Layers"].is_null()) {
        found_.push_back({parse(image["Config"].as_text()), image["Layers"].as_texts()});
      }
    }
    if (found_.empty() && (find("oci-layout") || (find("repositories") && find("manifest.json")))) {
      throw Unreadable("is an image in a layout that cannot be read. Save it with docker save");
    }
    return std::move(found_);
  }

  void add_layer(const std::string &name, const Interest &interest, PackedTree &image) const {
    const std::optional<std::string> real = find(name);
    if (!real) {
      throw Unreadable("lacks its layer " + name);
    }
    // An empty tar file has no mark, so its name must tell.
    const fs::path path = tree_.on_disk(*real);
    const std::shared_ptr<const Reading> layer =
        path.empty()
            ? tree_.read(*real, {})
            : std::make_shared<Reading>(unpack(View::open(path), "/blobs/sha256/layer", interest));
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
  // skopeo's dir: has no folder for them.
  [[nodiscard]] std::string blob(const Json &descriptor) const {
    const std::string path = "blobs/" + replaced(descriptor["digest"].as_text(), ":", "/");
    return tree_.has(folder_ + "/blobs") ? path : base_name(path);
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

// Null if there is no image in <folder>.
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
  image->user = chosen.configuration["config"]["User"].as_text();
  image->has_other_platform = any_in(manifests, is_for_cpu) && !all_in(manifests, is_for_cpu);
  for (const std::string &layer : chosen.layers) {
    reader.add_layer(layer, interest, *image);
  }
  for (const std::string &setting : chosen.configuration["config"]["Env"].as_texts()) {
    image->variables[setting.substr(0, setting.find('='))] = setting.substr(setting.find('=') + 1);
  }
  return image;
}

} // namespace

bool is_part_of_image(std::string_view path) {
  // Docker and skopeo name a layer .tar, crane .tar.gz, and skopeo's dir: by its digest alone.
  constexpr Size digest_size = 64;
  const bool is_named_so =
      ends_with(path, ".json") || contains(path, ".tar") || path.size() > digest_size;
  return contains(path, "/blobs/sha") || ends_with(path, "/layer.tar") ||
         (path.rfind('/') == 0 && is_named_so);
}

std::string Place::shown(const std::string &path) const {
  if (!lies_in(path, folder)) {
    return path;
  }
  return path == folder
             ? name
             : name.substr(0, name.find_last_not_of('/') + 1) + path.substr(folder.size());
}

Place machine_place(const std::string &path, const std::string &name) {
  const auto tree = std::make_shared<DiskTree>();
  return {tree, tree->resolve(path).value_or(path), name, true};
}

Place seen_from_inside(Place place, const std::string &cpu, const Interest &interest) {
  if (std::shared_ptr<Tree> image = open_image(*place.tree, place.folder, cpu, interest)) {
    return {std::move(image), "", place.name, false};
  }
  if (place.tree->kind_at(place.folder + "/etc/os-release") == NodeKind::none) {
    return place;
  }
  if (place.is_on_this_machine) {
    place.tree = std::make_shared<DiskTree>(place.folder);
    place.is_on_this_machine = place.folder.empty();
    place.folder = "";
  }
  std::const_pointer_cast<Tree>(place.tree)->is_file_system = true;
  return place;
}

} // namespace gencode
