// Sorts the binaries of a build into products.
#pragma once

#include "products/product.hpp"

namespace gencode {

struct Piece {
  Binary binary;
  std::string source;       // of a bare image or an object, if that is known
  bool has_changed = false; // during the run
};

enum class Pieces {
  built,     // by this build
  deleted,   // the same, and gone since
  unchanged, // they may be from several builds
};

// Takes out of <pieces> the units that went into a later one, and the pieces that are left empty.
void drop_linked_units(std::vector<Piece> &pieces);

std::vector<Product> assemble(std::vector<Piece> pieces, Pieces what);

} // namespace gencode
