#include "summary.hpp"

#include <algorithm>

namespace reader {
namespace {

constexpr Size ranked = 10;

ImageNames names_of(const Unit &unit, const std::vector<bool> *only = nullptr) {
  ImageNames names;
  for (Size index = 0; index < unit.images.size(); ++index) {
    if (only == nullptr || (*only)[index]) {
      names.insert(unit.images[index].name);
    }
  }
  return names;
}

ImageNames joined(ImageNames names, const ImageNames &more) {
  names.insert(more.begin(), more.end());
  return names;
}

ImageNames ptx_of(const ImageNames &names) {
  ImageNames ptx;
  for (const std::string &name : names) {
    if (name.find("-virtual") != std::string::npos) {
      ptx.insert(name);
    }
  }
  return ptx;
}

// The same for a unit wherever it has been copied or linked.
Size id_of(const Unit &unit) {
  std::string sample;
  for (const Image &image : unit.images) {
    sample += image.name + std::to_string(image.stored_size) + image.payload.first(4096).string();
  }
  return std::hash<std::string>()(sample);
}

void rank(Ranking &ranking, Size size, const std::string &name) {
  if (size > 0 && (ranking.size() < ranked || size > ranking.rbegin()->first)) {
    ranking.emplace(size, name);
    if (ranking.size() > ranked) {
      ranking.erase(std::prev(ranking.end()));
    }
  }
}

class Summariser {
public:
  Summariser(const Scan &scan, const Settings &settings) : scan_(scan), settings_(settings) {}

  Summary run() {
    const auto has = [&](Role role) {
      return std::any_of(scan_.units.begin(), scan_.units.end(),
                         [role](const Unit &unit) { return unit.role == role; });
    };
    const bool device_linked = has(Role::link) && has(Role::relocatable);
    open_units(scan_.units, settings_.quick, [&](Size index, OpenedUnit &&opened) {
      const Unit &unit = scan_.units[index];
      note_sizes(unit, opened, index);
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
    return std::move(summary_);
  }

private:
  struct Link {
    const Unit *unit;
    OpenedUnit opened;
    std::set<std::string> claimed; // the kernels whose input is known
  };

  void note_sizes(const Unit &unit, const OpenedUnit &opened, Size index) {
    Size bytes = 0;
    for (const Image &image : unit.images) {
      summary_.image_bytes[image.name] += image.stored_size;
      bytes += image.stored_size;
    }
    std::string name = unit.member;
    if (name.empty()) {
      name = opened.kernels.empty() ? "unit " + std::to_string(index + 1)
                                    : opened.kernels.begin()->first;
    }
    rank(summary_.largest_units, bytes, name);
    if (unit.role != Role::link) {
      for (const auto &[kernel, placement] : opened.kernels) {
        rank(summary_.largest_kernels, placement.size, kernel);
      }
    }
    summary_.missing_codecs.insert(opened.missing_codecs.begin(), opened.missing_codecs.end());
    summary_.toolkit = std::max(summary_.toolkit, opened.toolkit);
  }

  [[nodiscard]] PartKey key_of(const Unit &unit) const {
    PartKey key;
    key.embedded = unit.role == Role::embedded;
    key.images = names_of(unit);
    key.id = settings_.ids ? id_of(unit) : 0;
    return key;
  }

  // Adds <kernels> of <unit> to the part <key>. The first call for a unit counts it.
  void add(const Unit &unit, const PartKey &key, const std::vector<const std::string *> &kernels) {
    Part &part = summary_.parts[key];
    part.units += counted_ != &unit ? 1 : 0;
    counted_ = &unit;
    part.kernels += kernels.size();
    for (Size at = 0; at < kernels.size() && part.kernel_names.size() < settings_.names; ++at) {
      part.kernel_names.push_back(*kernels[at]);
    }
    if (!unit.member.empty() && part.members.size() < 3 &&
        (part.members.empty() || part.members.back() != unit.member)) {
      part.members.push_back(unit.member);
    }
  }

  void add_without_kernels(const Unit &unit, const OpenedUnit &opened, PartKey key) {
    if (opened.has_other_code || opened.has_closed_image) {
      key.holds = opened.has_closed_image ? Holds::unread : Holds::data;
      key.places = key.inputs.empty() ? key.images : ptx_of(key.inputs);
      add(unit, key, {});
    }
  }

  void add_unit(const Unit &unit, const OpenedUnit &opened) {
    PartKey key = key_of(unit);
    if (opened.kernels.empty()) {
      add_without_kernels(unit, opened, key);
    }
    std::map<std::vector<bool>, std::vector<const std::string *>> by_place;
    for (const auto &[name, placement] : opened.kernels) {
      by_place[placement.in_image].push_back(&name);
    }
    for (const auto &[in_image, kernels] : by_place) {
      key.places = names_of(unit, &in_image);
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
  void add_input(const Unit &unit, const OpenedUnit &opened, const ImageNames &all_link_images) {
    Link *link = link_of(opened);
    const bool links_are_read = std::none_of(links_.begin(), links_.end(), [](const Link &each) {
      return each.opened.has_closed_image && each.opened.kernels.empty();
    });
    PartKey key = key_of(unit);
    key.inputs = key.images;
    key.images =
        joined(link != nullptr ? names_of(*link->unit) : all_link_images, ptx_of(key.inputs));
    if (opened.kernels.empty() || (link == nullptr && !links_are_read)) {
      OpenedUnit nothing = opened;
      nothing.has_closed_image |= !opened.kernels.empty();
      add_without_kernels(unit, nothing, key);
      return;
    }
    for (const auto &[name, placement] : opened.kernels) {
      key.holds = Holds::unlinked;
      key.places = ptx_of(names_of(unit, &placement.in_image));
      if (link != nullptr && link->opened.kernels.count(name) != 0) {
        if (!link->claimed.insert(name).second) {
          continue;
        }
        key.holds = Holds::kernels;
        key.places =
            joined(key.places, names_of(*link->unit, &link->opened.kernels[name].in_image));
      }
      add(unit, key, {&name});
    }
  }

  void add_device_links() {
    ImageNames all_link_images;
    for (const Link &link : links_) {
      all_link_images = joined(all_link_images, names_of(*link.unit));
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
  const Settings &settings_;
  Summary summary_;
  const Unit *counted_ = nullptr;
  std::vector<Link> links_;
  std::vector<std::pair<const Unit *, OpenedUnit>> inputs_;
};

} // namespace

Summary summarise(const Scan &scan, const Settings &settings) {
  return Summariser(scan, settings).run();
}

} // namespace reader
