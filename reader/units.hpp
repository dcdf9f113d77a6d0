// Opens the images of units, to learn which kernels are in which.
#pragma once

#include "scan.hpp"

#include <functional>
#include <map>
#include <set>

namespace reader {

using ImageNames = std::set<std::string>;

struct Placement {
  std::vector<bool> in_image; // by the index of the image in its unit
  Size size = 0;              // of its machine code in all of them
};

struct OpenedUnit {
  // An image that stays closed is taken to hold every kernel of the others.
  std::map<std::string, Placement> kernels;
  bool has_other_code = false; // variables, or functions for a device link
  bool has_closed_image = false;
  std::set<Codec> missing_codecs;
  Size toolkit = 0;
};

bool is_tiny(const Unit &unit);

// Opens <units> on several threads, and calls <take> with the index and result of each, in order.
// With <quick>, only tiny units are opened.
void open_units(const std::vector<Unit> &units, bool quick,
                const std::function<void(Size, OpenedUnit &&)> &take);

} // namespace reader
