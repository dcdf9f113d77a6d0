#include "json/json.hpp"

namespace gencode {
namespace {

constexpr std::string_view holds_names[] = {"kernels", "unlinked", "data", "unread"};

Json images_text(const Images &images) {
  return Json::text(join(each_of(images, &Image::full_name), " "));
}

} // namespace

Json::Fields part_fields(const Part &part) {
  const Words states = each_of(part.places, [](const auto &place) {
    return place.first.full_name() + '=' + state_name(place.second);
  });
  return {{"units", Json::number(part.units)},
          {"kernels", Json::number(part.kernels)},
          {"holds", Json::text(std::string(holds_names[static_cast<int>(part.holds)]))},
          {"embedded", Json::boolean(part.is_embedded)},
          {"offered", images_text(part.images)},
          {"inputs", images_text(part.inputs)},
          {"states", Json::text(join(states, " "))}};
}

Part part_of(const Json &fields) {
  Part part;
  part.units = fields["units"].as_number();
  part.kernels = fields["kernels"].as_number();
  for (Size index = 0; index < std::size(holds_names); ++index) {
    part.holds =
        holds_names[index] == fields["holds"].as_text() ? static_cast<Holds>(index) : part.holds;
  }
  part.is_embedded = fields["embedded"].as_boolean();
  part.images = parse_images(fields["offered"].as_text());
  part.inputs = parse_images(fields["inputs"].as_text());
  for (const std::string &place : split(fields["states"].as_text(), " ")) {
    const std::string image = place.substr(0, place.find('='));
    for (Size index = 0; index < std::size(kernel_states); ++index) {
      if (place == image + '=' + kernel_states[index].first) {
        part.places.emplace(Image::parse(image), static_cast<KernelState>(index));
      }
    }
  }
  return part;
}

} // namespace gencode
