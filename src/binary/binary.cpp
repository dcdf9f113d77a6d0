#include "binary/binary.hpp"

namespace gencode {

Images PartKey::holders() const {
  Images holders;
  for (const auto &[image, state] : places) {
    holders.insert(image);
  }
  return holders;
}

bool PartKey::operator<(const PartKey &other) const {
  const auto fields = [](const PartKey &key) {
    return std::tie(key.is_embedded, key.id, key.images, key.inputs, key.holds, key.places,
                    key.is_selected);
  };
  return fields(*this) < fields(other);
}

bool Binary::has_kernel(const std::string &glob) const {
  return any_in(parts, [&](const Part &part) {
    return part.is_selected &&
           any_in(part.names, [&](const std::string &each) { return kernel_matches(each, glob); });
  });
}

void Totals::add(const Part &part) {
  kernels += part.kernels;
  units += part.units;
  // (What a device link made of LTO code has been read in its place.)
  if (part.holds == Holds::unread && images_of_kind(part.inputs, ImageKind::lto).empty()) {
    unread_units += part.units;
  }
  // (The runtime's own inputs to a device link bring PTX for the newest archs.)
  if (!part.is_device_linked() || part.holds != Holds::data) {
    images.merge(as_planned(part.holders()));
  }
  for (Size at = 0; at < part.names.size() && names.size() < 3; ++at) {
    add_once(names, demangle(part.names[at]));
  }
  for (Size at = 0; at < part.members.size() && members.size() < 3; ++at) {
    add_once(members, part.members[at]);
  }
}

Totals totals_of(const Parts &parts) {
  Totals totals;
  for (const Part &part : parts) {
    totals.add(part);
  }
  return totals;
}

} // namespace gencode
