#include "binary/reader/units.hpp"

#include "binary/binary.hpp"
#include "binary/reader/limits.hpp"

namespace gencode {
namespace {

using Places = std::map<Image, KernelState>;
using NamedKernel = std::pair<const std::string, Placement>;

Places places_of(const Unit &unit, const std::vector<KernelState> &states) {
  Places places;
  for (Size index = 0; index < unit.entries.size(); ++index) {
    // Of several cubins for one arch, that which holds the kernel tells its state.
    if (states[index] != KernelState::missing) {
      KernelState &state = places.emplace(unit.entries[index].image, states[index]).first->second;
      state = state == KernelState::unread ? states[index] : state;
    }
  }
  return places;
}

UnitId id_of(const Unit &unit) {
  // Its tables are at an image's start, and its code and the sizes of that at the end.
  constexpr Size enough = 4096;
  std::string sample;
  for (const Entry &entry : unit.entries) {
    const View &bytes = entry.payload;
    sample += entry.image.name() + std::to_string(entry.stored_size) +
              bytes.first(enough).string() +
              bytes.from(bytes.size() - std::min(enough, bytes.size())).string();
  }
  return std::hash<std::string>()(sample);
}

void rank(std::vector<Sized> &ranking, Size bytes, const std::string &name) {
  constexpr Size ranked = 10;
  if (bytes > 0 && (ranking.size() < ranked || bytes > ranking.back().bytes)) {
    const auto is_smaller = [bytes](const Sized &other) { return other.bytes < bytes; };
    ranking.insert(std::find_if(ranking.begin(), ranking.end(), is_smaller), {name, bytes});
    ranking.resize(std::min<Size>(ranking.size(), ranked));
  }
}

// Brings together the kernels that are in the same images.
class Summariser {
public:
  Summariser(const Scan &scan, const ReadOptions &options) : scan_(scan), options_(options) {}

  Binary run() {
    const auto has = [&](Role role) {
      return any_in(scan_.units, [role](const Unit &unit) { return unit.role == role; });
    };
    const bool device_linked = has(Role::link) && has(Role::relocatable);
    open_units(scan_.units, options_, [&](Size index, OpenedUnit &&opened) {
      const Unit &unit = scan_.units[index];
      note_unit(unit, opened, index);
      if (device_linked && unit.role == Role::link) {
        links_.push_back({&unit, std::move(opened), {}});
      } else if (device_linked && unit.role == Role::relocatable) {
        inputs_.emplace_back(&unit, std::move(opened));
      } else if (unit.role != Role::link || !is_tiny(unit) || !opened.has_closed_image) {
        // (Otherwise it is nvcc's empty link image, in a compression that we cannot open.)
        add_unit(unit, opened);
      }
    });
    add_device_links();
    for (auto &[key, part] : parts_) {
      static_cast<PartKey &>(part) = key;
      binary_.parts.push_back(std::move(part));
    }
    if (!binary_.toolkit.is_known()) {
      binary_.toolkit =
          embedded_toolkit_.is_known() ? embedded_toolkit_ : sample_toolkit(scan_.units);
    }
    return std::move(binary_);
  }

private:
  struct Link {
    const Unit *unit;
    OpenedUnit opened;
    std::set<std::string> claimed; // the kernels whose input is known
  };

  void note_unit(const Unit &unit, const OpenedUnit &opened, Size index) {
    Size bytes = 0;
    std::map<Image, Size> &of_like_units = binary_.bytes_by_unit[unit.images()];
    for (const Entry &entry : unit.entries) {
      of_like_units[entry.image] += entry.stored_size;
      binary_.image_bytes[entry.image.as_planned()] += entry.stored_size;
      bytes += entry.stored_size;
    }
    std::string name = unit.member;
    if (name.empty()) {
      name = opened.kernels.empty() ? "unit " + std::to_string(index + 1)
                                    : opened.kernels.begin()->first;
    }
    rank(binary_.largest_units, bytes, name);
    if (unit.role != Role::link) {
      for (const auto &[kernel, placement] : opened.kernels) {
        rank(binary_.largest_kernels, placement.size, kernel);
      }
    }
    for (const Codec codec : opened.missing_codecs) {
      binary_.lacks_codecs.insert(codec_name(codec));
    }
    binary_.has_unread_kernels |= opened.has_unread_kernels;
    if (options_.with_ids) {
      binary_.unit_ids.insert(id_of(unit));
    }
    // A program may keep newer code among its data for the drivers that can load it.
    if (unit.role != Role::embedded) {
      binary_.toolkit = std::max(binary_.toolkit, opened.toolkit);
    } else if (opened.toolkit.is_known() &&
               (!embedded_toolkit_.is_known() || opened.toolkit < embedded_toolkit_)) {
      embedded_toolkit_ = opened.toolkit;
    }
  }

  [[nodiscard]] PartKey key_of(const Unit &unit) const {
    PartKey key;
    key.is_embedded = unit.role == Role::embedded;
    key.images = unit.images();
    key.id = options_.with_ids ? id_of(unit) : 0;
    return key;
  }

  [[nodiscard]] bool is_selected(const std::string &name) const {
    return any_in(options_.globs,
                  [&](const std::string &glob) { return kernel_matches(name, glob); });
  }

  // Adds <kernels> of <unit> to the part <key>. The first call for a unit counts it.
  void add(const Unit &unit, const PartKey &key, const std::vector<const NamedKernel *> &kernels) {
    Part &part = parts_[key];
    part.units += counted_ != &unit ? 1 : 0;
    counted_ = &unit;
    part.kernels += kernels.size();
    for (const NamedKernel *kernel : kernels) {
      if (key.is_selected || part.names.size() < 3) {
        part.names.push_back(kernel->first);
      }
      if (part.message.empty()) {
        part.message = kernel->second.message;
      }
    }
    if (!unit.member.empty() && part.members.size() < 3) {
      add_once(part.members, unit.member);
    }
  }

  void add_without_kernels(const Unit &unit, const OpenedUnit &opened, PartKey key) {
    const bool is_unread = opened.has_closed_image;
    if (opened.has_other_code || is_unread) {
      key.holds = is_unread ? Holds::unread : Holds::data;
      for (const Image &image :
           key.inputs.empty() ? key.images : images_of_kind(key.inputs, ImageKind::ptx)) {
        key.places.emplace(image, KernelState::unread);
      }
      add(unit, key, {});
    }
  }

  void add_unit(const Unit &unit, const OpenedUnit &opened) {
    PartKey key = key_of(unit);
    if (opened.kernels.empty()) {
      add_without_kernels(unit, opened, key);
    }
    std::map<std::pair<std::vector<KernelState>, bool>, std::vector<const NamedKernel *>> alike;
    for (const NamedKernel &kernel : opened.kernels) {
      alike[{kernel.second.states, is_selected(kernel.first)}].push_back(&kernel);
    }
    for (const auto &[traits, kernels] : alike) {
      key.places = places_of(unit, traits.first);
      key.is_selected = traits.second;
      add(unit, key, kernels);
    }
  }

  // A file does not say which input went into which link, so they are paired by their kernels.
  Link *link_of(const OpenedUnit &input) {
    for (Link &link : links_) {
      for (const auto &[name, placement] : input.kernels) {
        if (link.opened.kernels.count(name) != 0) {
          return &link;
        }
      }
    }
    return nullptr;
  }

  // The driver loads the link's SASS in place of the input's. Only the input has the PTX.
  void add_input(const Unit &unit, const OpenedUnit &opened, const Images &all_link_images) {
    Link *link = link_of(opened);
    const bool links_are_read = !any_in(links_, [](const Link &each) {
      return each.opened.has_closed_image && each.opened.kernels.empty();
    });
    PartKey key = key_of(unit);
    key.inputs = key.images;
    key.images = link != nullptr ? link->unit->images() : all_link_images;
    key.images.merge(images_of_kind(key.inputs, ImageKind::ptx));
    if (opened.kernels.empty() || (link == nullptr && !links_are_read)) {
      OpenedUnit nothing = opened;
      nothing.has_closed_image |= !opened.kernels.empty();
      add_without_kernels(unit, nothing, key);
      return;
    }
    for (const NamedKernel &kernel : opened.kernels) {
      key.holds = Holds::unlinked;
      key.is_selected = is_selected(kernel.first);
      key.places = those_in(places_of(unit, kernel.second.states),
                            [](const auto &place) { return place.first.kind == ImageKind::ptx; });
      if (link != nullptr && link->opened.kernels.count(kernel.first) != 0) {
        if (!link->claimed.insert(kernel.first).second) {
          continue;
        }
        key.holds = Holds::kernels;
        key.places.merge(places_of(*link->unit, link->opened.kernels[kernel.first].states));
      }
      add(unit, key, {&kernel});
    }
  }

  void add_device_links() {
    Images all_link_images;
    for (const Link &link : links_) {
      all_link_images.merge(link.unit->images());
    }
    for (const auto &[unit, opened] : inputs_) {
      add_input(*unit, opened, all_link_images);
    }
    // What is left came from inputs that cannot be opened, such as LTO code.
    for (Link &link : links_) {
      for (const std::string &name : link.claimed) {
        link.opened.kernels.erase(name);
      }
      if (!link.opened.kernels.empty()) {
        add_unit(*link.unit, link.opened);
      }
    }
  }

  const Scan &scan_;
  const ReadOptions &options_;
  Binary binary_;
  Version embedded_toolkit_;
  std::map<PartKey, Part> parts_;
  const Unit *counted_ = nullptr;
  std::vector<Link> links_;
  std::vector<std::pair<const Unit *, OpenedUnit>> inputs_;
};

bool is_large(const Scan &found) {
  Size bytes = 0;
  for (const Unit &unit : found.units) {
    for (const Entry &entry : unit.entries) {
      bytes += entry.size;
    }
  }
  return bytes > limits::read_in_full;
}

// Whether so many kernels are hollow somewhere that a verdict could rest on it.
bool may_be_hollow(const Binary &binary) {
  Size hollow = 0;
  for (const Part &part : binary.parts) {
    hollow += any_in(part.places, [](const auto &place) { return is_hollow(place.second); })
                  ? part.kernels
                  : 0;
  }
  return hollow * 2 > totals_of(binary.parts).kernels;
}

} // namespace

Binary read_binary(const View &file, FileKind kind, const fs::path &folder,
                   const ReadOptions &options) {
  // One read of a small file is cheaper than dozens of its headers.
  constexpr Size small_file = 65536;
  Buffer buffer;
  const Scan found = scan(file.size() <= small_file ? file.load(buffer) : file, kind, folder,
                          options.trusts_sections);
  // Whether an empty kernel is meant to be so shows only in the other images.
  ReadOptions whole = options;
  whole.wanted = nullptr;
  whole.samples_data &= options.globs.empty() && is_large(found);
  const bool is_partial =
      options.wanted && (options.is_quick || (options.globs.empty() && is_large(found)));
  Binary binary = Summariser(found, is_partial ? options : whole).run();
  if ((is_partial || whole.samples_data) && may_be_hollow(binary)) {
    whole.samples_data = false;
    binary = Summariser(found, whole).run();
  }
  binary.kind = found.kind;
  binary.machine = found.machine;
  binary.hidden = found.hidden;
  return binary;
}

} // namespace gencode
