// Sums up a file: units that hold the same images come together, so that little is left to print.
#pragma once

#include "units.hpp"

#include <tuple>

namespace reader {

enum class Holds {
  kernels,
  unlinked, // kernels that went into a device link, and are in none of its images
  data,     // no kernels, but variables or device functions
  unread,   // no image has been opened
};

// What the units of a part have in common.
struct PartKey {
  bool embedded = false;
  ImageNames images; // those from which the driver chooses
  ImageNames inputs; // what was compiled, if that went into a device link
  Holds holds = Holds::kernels;
  ImageNames places; // the images that hold these kernels
  Size id = 0;       // tells units apart, if that is asked for

  bool operator<(const PartKey &other) const {
    return std::tie(embedded, images, inputs, holds, places, id) <
           std::tie(other.embedded, other.images, other.inputs, other.holds, other.places,
                    other.id);
  }
};

struct Part {
  Size units = 0; // a unit counts in the first of its parts
  Size kernels = 0;
  std::vector<std::string> kernel_names; // the first few
  std::vector<std::string> members;      // the first few
};

using Ranking = std::multimap<Size, std::string, std::greater<>>;

struct Summary {
  std::map<PartKey, Part> parts;
  std::map<std::string, Size> image_bytes;
  Ranking largest_units;
  Ranking largest_kernels;
  std::set<Codec> missing_codecs;
  Size toolkit = 0;
};

struct Settings {
  bool quick = false;
  bool ids = false;
  Size names = 3;
};

Summary summarise(const Scan &scan, const Settings &settings);

} // namespace reader
