// Which files are a build's products, and where each of their units came from. Pure.
#pragma once

#include "model/binary.hpp"

#include <functional>

namespace gencode {

enum class Origin {
  watched,    // nvcc was seen to compile it in this run
  unwatched,  // its object is new, but the compile was not seen
  kept,       // its object is older than the run
  ready_made, // this build has no object of it
};

struct Maker {
  Origin origin = Origin::ready_made;
  std::string name; // of its source if that is known, else of its object
  std::string object;
  bool is_declared = false; // a CMake project has narrowed it, by gencode_sources or its like
  bool is_current = false;  // it is known to have been compiled for this request
  bool is_remade = false;   // if its object is deleted, the build makes it again
};

using Makers = std::map<UnitId, Maker>;

// Why a file is looked at.
enum class Claim {
  made,     // by a compile or a link of this run, or as a target of an injected build
  recorded, // by an earlier run of this build
  standing, // it lies in an injected build, and is not older than that
  changed,  // during the run, under the working folder
  unpacked, // the same, but with an old date or among installed packages
  library,  // a program of the build loads it, or the command has installed it
  old,
  deleted, // nvcc made it, and it has gone since
};

struct Sighting {
  Binary binary; // with ids; only its headers have been read
  Claim claim = Claim::old;
  std::string package = {}; // that it was installed with
};

struct Evidence {
  std::vector<Sighting> files; // those with GPU code
  Makers makers;
  bool looks_back = false; // nothing is known of what the build made, so what is there must do
};

// A program, a library, the objects that went into none, or the bare images of one source.
struct Product {
  Words files;
  // More than one only for bare images, of which one is enough for each GPU.
  std::vector<Binary> binaries;
  bool is_library = false; // of others
  bool is_custom = false;  // it lies in an injected build, and is no target's output
};

struct Build {
  std::vector<Product> products;
  Makers makers;
  Words files;             // that are its own, for the record
  Words hidden;            // in which the host compiler's LTO hides the GPU code
  bool is_guessed = false; // the products are what was there, which may be of several builds

  [[nodiscard]] const Maker &maker_of(const Part &part) const;
};

// <read_fully> gives all of a file that turns out to matter.
Build trace(Evidence evidence, const std::function<Binary(const Binary &)> &read_fully);

} // namespace gencode
