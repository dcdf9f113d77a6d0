#include "products/assemble.hpp"

#include "base/lists.hpp"

namespace gencode {
namespace {

// The images of one source are alternatives. Where the source is not known, its kernels tell it.
std::string key_of_images(const Piece &piece) {
  if (!piece.source.empty()) {
    return piece.source;
  }
  std::string first;
  for (const Part &part : piece.binary.parts) {
    for (const std::string &name : part.names) {
      first = first.empty() ? name : std::min(first, name);
    }
  }
  return first.empty() ? to_text(to_path(piece.binary.name).parent_path()) : first;
}

void pool(Product &product, const Binary &binary) {
  product.files.push_back(binary.name);
  if (product.binaries.empty()) {
    product.binaries.push_back(binary);
    return;
  }
  Binary &all = product.binaries.front();
  all.parts.insert(all.parts.end(), binary.parts.begin(), binary.parts.end());
  all.toolkit = std::max(all.toolkit, binary.toolkit);
}

} // namespace

void drop_linked_units(std::vector<Piece> &pieces) {
  std::set<UnitId> linked;
  for (const BinaryKind kind : {BinaryKind::linked, BinaryKind::archive, BinaryKind::object}) {
    std::set<UnitId> more;
    for (Piece &piece : pieces) {
      if (piece.binary.kind == kind) {
        piece.binary.parts = those_in(piece.binary.parts,
                                      [&](const Part &part) { return linked.count(part.id) == 0; });
        more.insert(piece.binary.unit_ids.begin(), piece.binary.unit_ids.end());
      }
    }
    linked.merge(more);
  }
  pieces = those_in(pieces, [](const Piece &piece) { return !piece.binary.parts.empty(); });
}

std::vector<Product> assemble(std::vector<Piece> pieces, Pieces what) {
  const bool has_only_objects =
      all_in(pieces, [](const Piece &piece) { return piece.binary.kind == BinaryKind::object; });
  std::map<std::string, Size> times_compiled;
  for (const Piece &piece : pieces) {
    ++times_compiled[piece.source];
  }
  std::map<std::string, Product> products;
  for (Piece &piece : pieces) {
    Binary &binary = piece.binary;
    // A script that compiles one source again and again, and keeps nothing, is trying archs.
    const bool is_tried =
        what == Pieces::deleted && !piece.source.empty() && times_compiled[piece.source] > 1;
    if (binary.kind == BinaryKind::image || is_tried) {
      Product &product = products["images " + key_of_images(piece)];
      product.files.push_back(binary.name);
      product.binaries.push_back(std::move(binary));
    } else if (binary.kind == BinaryKind::linked ||
               (binary.kind == BinaryKind::archive && what == Pieces::unchanged)) {
      pool(products["file " + binary.name], binary);
    } else if (what == Pieces::unchanged) {
      pool(products["objects " + to_text(to_path(binary.name).parent_path())], binary);
    } else if (binary.kind == BinaryKind::archive || piece.has_changed || has_only_objects) {
      // These await a link. (An older object may be of a source that the project has dropped.)
      pool(products["objects"], binary);
    }
  }
  std::vector<Product> result;
  result.reserve(products.size());
  for (auto &[key, product] : products) {
    result.push_back(std::move(product));
  }
  return result;
}

} // namespace gencode
